// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/input/files_dialog.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QDir>
#include <QDropEvent>
#include <QGridLayout>
#include <QLineEdit>
#include <QMimeData>

namespace assay::ui::featuremaps {
namespace {

/// A dropped file replaces the text.
class PathEdit : public QLineEdit {
protected:
    void dropEvent(QDropEvent* event) override
    {
        const QUrl url = event->mimeData()->urls().value(0);
        if (!url.isLocalFile()) {
            return QLineEdit::dropEvent(event);
        }
        setText(url.toLocalFile());
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
};

QString typedPath(const QLineEdit& edit)
{
    const QString text = edit.text();
    return text.startsWith(u"~/") ? QDir::homePath() + text.mid(1) : text;
}

} // namespace

FilesDialog::FilesDialog(Files files, QWidget* parent)
    : QDialog(parent), m_given(std::move(files)), m_grid(new QGridLayout)
{
    setWindowTitle(tr("Compare dumps"));
    m_dumps = {addField(tr("Reference"), tr("The dump that you trust"), m_given.dumps[Files::Reference].path),
               addField(tr("Candidate"), tr("The dump to check; none if one file holds both runs"),
                        m_given.dumps[Files::Candidate].path),
               addField(tr("Baseline"), tr("Optional: a candidate that is known to be good"),
                        m_given.dumps[Files::Baseline].path)};
    m_model = addField(tr("Model"), tr("Optional: an ONNX model, for the order and the operators"), m_given.model,
                       modelFilter());
    m_grid->setColumnMinimumWidth(1, 420);
    m_grid->setColumnStretch(1, 1);

    QPushButton* ahead = finishDialog(*this, m_grid, tr("Compare"));
    QLineEdit* reference = m_dumps[Files::Reference];
    ahead->setEnabled(!reference->text().isEmpty());
    connect(reference, &QLineEdit::textChanged, ahead,
            [ahead](const QString& text) { ahead->setEnabled(!text.isEmpty()); });
    m_dumps[reference->text().isEmpty() ? Files::Reference : Files::Candidate]->setFocus();
}

QLineEdit* FilesDialog::addField(const QString& name, const QString& hint, const QString& path, const QString& filter)
{
    auto* edit = new PathEdit;
    edit->setAccessibleName(name);
    edit->setPlaceholderText(hint);
    edit->setToolTip(hint);
    edit->setClearButtonEnabled(true);
    edit->setText(path);
    const int line = m_grid->rowCount();
    m_grid->addWidget(plainLabel(name), line, 0);
    m_grid->addWidget(edit, line, 1);

    const auto addBrowser = [&](int place, const QString& text, const QString& title,
                                const std::function<QString()>& ask) {
        QPushButton* browse = button(text, title, [=] {
            if (const QString chosen = ask(); !chosen.isEmpty()) {
                edit->setText(chosen);
            }
        });
        browse->setAccessibleName(title);
        m_grid->addWidget(browse, line, place);
    };
    const QString file = tr("%1 file").arg(name);
    addBrowser(2, tr("File…"), file, [=, this] { return chooseFile(this, file, filter); });
    if (filter.isEmpty()) {
        const QString folder = tr("%1 folder").arg(name);
        addBrowser(3, tr("Folder…"), folder, [=, this] { return chooseFolder(this, folder); });
    }
    return edit;
}

Files FilesDialog::files() const
{
    Files chosen = m_given;
    for (std::size_t role = 0; role < m_dumps.size(); ++role) {
        if (const QString path = typedPath(*m_dumps[role]); path != chosen.dumps[role].path) {
            chosen.dumps[role] = {path};
        }
    }
    chosen.model = typedPath(*m_model);
    return chosen;
}

QPushButton* finishDialog(QDialog& dialog, QLayout* content, const QString& verb)
{
    QPushButton* ahead = button(verb, verb, [&dialog] { dialog.accept(); }, ButtonStyle::Primary);
    const QString cancel = QDialog::tr("Cancel");
    QVBoxLayout* layout = column();
    layout->setContentsMargins(gap::large, gap::large, gap::large, gap::large);
    layout->setSpacing(gap::large);
    layout->addLayout(content);
    content->setSpacing(gap::small + 2);
    layout->addLayout(row({nullptr, button(cancel, cancel, [&dialog] { dialog.reject(); }), ahead}));
    dialog.setLayout(layout);
    dialog.setAttribute(Qt::WA_DeleteOnClose);
    ahead->setObjectName("ahead");
    ahead->setDefault(true);
    return ahead;
}

QString modelFilter()
{
    return QDialog::tr("ONNX models (*.onnx);;All files (*)");
}

} // namespace assay::ui::featuremaps

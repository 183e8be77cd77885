// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/input/path_field.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/strings.h"

#include <QDir>
#include <QDropEvent>
#include <QMimeData>
#include <QPushButton>

namespace assay::ui::featuremaps {

PathField::PathField(const QString& name, const QString& hint, Takes takes, const QString& filter)
    : m_edit(new QLineEdit), m_several(takes == Takes::FilesOrFolder)
{
    m_edit->setAccessibleName(name);
    m_edit->setPlaceholderText(hint);
    m_edit->setToolTip(hint);
    m_edit->setClearButtonEnabled(true);
    m_edit->setMinimumWidth(420);
    m_edit->setMaxLength(INT_MAX);
    m_edit->installEventFilter(this);
    setLayout(row({m_edit}));
    setFocusProxy(m_edit);
    const auto addBrowser = [this](const QString& text, const QString& title, const std::function<QStringList()>& ask) {
        QPushButton* browse = button(text, title, [=, this] {
            if (const QStringList chosen = ask(); !chosen.value(0).isEmpty()) {
                setPaths(chosen);
            }
        });
        browse->setAccessibleName(title);
        layout()->addWidget(browse);
        return browse;
    };
    const QString file = tr("%1 file").arg(name);
    const QString folder = tr("%1 folder").arg(name);
    addBrowser(tr("File…"), file, [=, this] {
        return m_several ? chooseFiles(this, file, filter) : QStringList{chooseFile(this, file, filter)};
    });
    QPushButton* second =
        addBrowser(tr("Folder…"), folder, [=, this] { return QStringList{chooseFolder(this, folder)}; });
    // The fields of a form line up.
    QSizePolicy keptRoom = second->sizePolicy();
    keptRoom.setRetainSizeWhenHidden(true);
    second->setSizePolicy(keptRoom);
    second->setHidden(takes == Takes::File);
    connect(m_edit, &QLineEdit::textChanged, this, &PathField::changed);
    connect(m_edit, &QLineEdit::editingFinished, this, &PathField::settled);
}

QStringList PathField::paths() const
{
    QStringList paths = m_several ? m_edit->text().split(qs("; ")) : QStringList{m_edit->text()};
    paths.removeAll(QString());
    for (QString& path : paths) {
        path = path.startsWith(u"~/") ? QDir::homePath() + path.mid(1) : path;
    }
    return paths;
}

void PathField::setPaths(const QStringList& paths)
{
    m_edit->setText(m_several ? paths.join(qs("; ")) : paths.value(0));
    emit settled();
}

bool PathField::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::Drop) {
        return false;
    }
    auto* drop = static_cast<QDropEvent*>(event);
    QStringList dropped;
    for (const QUrl& url : drop->mimeData()->urls()) {
        dropped.append(url.toLocalFile());
    }
    if (dropped.value(0).isEmpty()) {
        return false;
    }
    setPaths(dropped);
    drop->setDropAction(Qt::CopyAction);
    drop->accept();
    return true;
}

} // namespace assay::ui::featuremaps

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/input/files_dialog.h"

#include "core/runtime/runtime.h"
#include "ui/featuremaps/input/inputs_field.h"
#include "ui/featuremaps/input/path_field.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QCheckBox>
#include <QEvent>
#include <QFormLayout>
#include <QPushButton>

namespace assay::ui::featuremaps {

FilesDialog::FilesDialog(Files files, QWidget* parent)
    : QDialog(parent),
      m_given(std::move(files)),
      m_form(new QFormLayout),
      m_inputs(new InputsField(m_given.input)),
      m_replay(new QCheckBox(tr("Work out each layer's own error"))),
      m_runtimeState(paragraphLabel({}, TextStyle::Muted))
{
    using enum PathField::Takes;
    setWindowTitle(tr("Compare dumps or models"));
    const auto addField = [this](const QString& name, const QString& hint, const QString& path, PathField::Takes takes,
                                 const QString& filter = {}) {
        auto* field = new PathField(name, hint, takes, filter);
        field->setPaths({path});
        m_form->addRow(name, field);
        connect(field, &PathField::changed, this, &FilesDialog::arrange);
        return field;
    };
    m_dumps = {addField(tr("Reference"), tr("The dump that you trust, or an ONNX model to run"),
                        m_given.dumps[Files::Reference].path, FileOrFolder),
               addField(tr("Candidate"), tr("The dump or model to check; none if one file holds both runs"),
                        m_given.dumps[Files::Candidate].path, FileOrFolder),
               addField(tr("Baseline"), tr("Optional: a candidate that is known to be good"),
                        m_given.dumps[Files::Baseline].path, FileOrFolder)};
    m_model = addField(tr("Model"), tr("Optional: the reference's ONNX model, for each layer's own error"),
                       m_given.model, File, modelFilter());
    m_candidateModel =
        addField(tr("Candidate's model"), tr("Optional: tells a device's fault from the harm of quantisation"),
                 m_given.candidateModel, File, modelFilter());
    m_form->addRow(tr("Run on"), m_inputs);
    m_runtime = addField(tr("Runtime"), tr("Optional: your own libonnxruntime.so"), chosenRuntime(), File);
    m_form->addRow(QString(), m_runtimeState);
    m_form->addRow(QString(), m_replay);
    m_replay->setToolTip(
        tr("Compute each layer from the candidate's own inputs to it. This finds faults that inherited noise hides."));
    m_replay->setChecked(m_given.replay);
    m_runtimeState->setMinimumWidth(m_runtime->minimumSizeHint().width());
    m_runtimeState->setObjectName("runtimeState");

    m_ahead = finishDialog(*this, m_form, tr("Compare"));
    connect(m_inputs, &InputsField::changed, this, [this] { m_ahead->setEnabled(isComplete()); });
    connect(m_runtime, &PathField::settled, this, &FilesDialog::tryRuntime);
    connect(this, &QDialog::accepted, this, [this] { chooseRuntime(m_runtime->path()); });
    arrange();
    m_dumps[m_dumps[Files::Reference]->path().isEmpty() ? Files::Reference : Files::Candidate]->setFocus();
    if (m_given.lacksInputs() && !m_given.dumps[Files::Candidate].path.isEmpty()) {
        m_inputs->setFocus();
    }
}

bool FilesDialog::event(QEvent* event)
{
    // Fields come and go, and the dialog's height follows them.
    if (event->type() == QEvent::LayoutRequest && isVisible()) {
        resize(width(), std::max(layout()->totalHeightForWidth(width()), minimumSizeHint().height()));
    }
    return QDialog::event(event);
}

void FilesDialog::arrange()
{
    const Files now = files();
    const auto run = std::ranges::find_if(now.dumps, namesModel, &DumpFile::path);
    const bool anyModel = run != now.dumps.end() || !now.model.isEmpty() || !now.candidateModel.isEmpty();
    m_form->setRowVisible(m_model, !now.runs(Files::Reference));
    m_form->setRowVisible(m_candidateModel, anyModel && !now.runs(Files::Candidate));
    m_form->setRowVisible(m_inputs, run != now.dumps.end());
    for (QWidget* field : std::initializer_list<QWidget*>{m_runtime, m_runtimeState, m_replay}) {
        m_form->setRowVisible(field, anyModel);
    }
    if (run != now.dumps.end()) {
        m_inputs->setModel(run->path, !now.runs(Files::Reference) || !now.runs(Files::Candidate));
    }
    if (anyModel && !m_tried) {
        tryRuntime();
    }
    m_ahead->setEnabled(isComplete());
}

bool FilesDialog::isComplete() const
{
    return !m_dumps[Files::Reference]->path().isEmpty() && (!m_form->isRowVisible(m_inputs) || m_inputs->isComplete());
}

void FilesDialog::tryRuntime()
{
    if (std::exchange(m_tried, m_runtime->path()) == m_runtime->path()) {
        return;
    }
    m_runtimeState->setText(tr("Looking for ONNX Runtime…"));
    m_trying.start(
        [library = toPath(*m_tried)](Progress& progress) { return runtime::Runtime({library}).version(progress); },
        [this](const Result<std::string>& version) {
            m_runtimeState->setText(version ? tr("Models run in ONNX Runtime %1.").arg(qs(*version))
                                            : qs(version.error().message()));
        });
}

Files FilesDialog::files() const
{
    Files chosen{.dumps = m_given.dumps, .replay = m_replay->isChecked()};
    for (std::size_t role = 0; role < m_dumps.size(); ++role) {
        if (const QString path = m_dumps[role]->path(); path != chosen.dumps[role].path) {
            chosen.dumps[role] = {path};
        }
    }
    chosen.model = chosen.runs(Files::Reference) ? QString() : m_model->path();
    chosen.candidateModel = chosen.runs(Files::Candidate) ? QString() : m_candidateModel->path();
    if (std::ranges::any_of(chosen.dumps, namesModel, &DumpFile::path)) {
        chosen.input = m_inputs->choice();
    }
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

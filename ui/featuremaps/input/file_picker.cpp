// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/input/file_picker.h"

#include "ui/featuremaps/input/files_dialog.h"
#include "ui/featuremaps/input/raw_dialog.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"

#include <QAction>

namespace assay::ui::featuremaps {

FilePicker::FilePicker(QWidget* owner)
    : QObject(owner),
      m_owner(owner),
      m_baseline(addCommand(owner, {}, {}, "Ctrl+B", [this] { toggleBaseline(); })),
      m_model(addCommand(owner, {}, {}, "Ctrl+M", [this] { toggleModel(); })),
      m_raw(addCommand(owner, tr("Change the type of raw files…"), {}, {}, [this] { forgetTypes(); }))
{
    m_baseline->setToolTip(
        tr("A baseline is a candidate that is known to be good. It shows faults that hide in noise."));
    m_model->setToolTip(
        tr("An ONNX model gives the order of the layers, their operators, and the error that each adds by itself"));
    confirm({});
}

void FilePicker::open(const QStringList& paths)
{
    const Result<Files> given = Files::fromPaths(paths);
    if (!given) {
        emit failed(given.error());
        return;
    }
    if (!given->dumps[Files::Candidate].path.isEmpty()) {
        return given->lacksInputs() ? askForFiles(*given) : propose(*given);
    }
    if (!m_open) {
        return askForFiles({{DumpFile{paths.value(0)}}});
    }
    Files files = *m_open;
    if (!given->model.isEmpty() && !files.runs(Files::Candidate)) {
        const bool second = files.runs(Files::Reference) || (!files.model.isEmpty() && soundsQuantised(given->model));
        (second ? files.candidateModel : files.model) = given->model;
        return propose(files);
    }
    files.dumps[Files::Candidate] = {paths.value(0)};
    askForFiles(files);
}

void FilePicker::choose()
{
    askForFiles(m_open.value_or(m_proposed));
}

void FilePicker::confirm(const QStringList& paths)
{
    if (paths.isEmpty() || paths != m_proposed.paths()) {
        m_open.reset();
        m_proposed = {};
    } else {
        m_open = m_proposed;
    }
    const auto isRaw = [](const DumpFile& file) { return file.options.type.has_value(); };
    m_baseline->setText(m_proposed.dumps[Files::Baseline].path.isEmpty() ? tr("Add a baseline…")
                                                                         : tr("Remove the baseline"));
    m_model->setText(m_proposed.model.isEmpty() ? tr("Add the model…") : tr("Remove the model"));
    m_baseline->setEnabled(hasFiles());
    m_model->setEnabled(hasFiles() && !m_open->runs(Files::Reference));
    m_raw->setVisible(std::ranges::any_of(m_proposed.dumps, isRaw));
}

void FilePicker::propose(const Files& files)
{
    m_proposed = files;
    emit chosen(sourceOf(files, [this, files](RawQuestion question) { askForType(files, question); }),
                m_open && m_open->paths().first(2) == files.paths().first(2));
}

void FilePicker::askForFiles(const Files& files)
{
    auto* dialog = new FilesDialog(files, m_owner);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { propose(dialog->files()); });
    dialog->open();
}

void FilePicker::askForType(Files files, RawQuestion question)
{
    auto* dialog = new RawDialog(files.dumps[question.role].path, question.bytes, m_lastAnswer, m_owner);
    connect(dialog, &QDialog::accepted, this, [this, dialog, files = std::move(files), question]() mutable {
        files.dumps[question.role].options = m_lastAnswer = dialog->options();
        propose(files);
    });
    dialog->open();
}

void FilePicker::toggleBaseline()
{
    Files files = *m_open;
    DumpFile& baseline = files.dumps[Files::Baseline];
    baseline = {baseline.path.isEmpty() ? chooseFile(m_owner, tr("A candidate that is known to be good")) : QString()};
    if (baseline.path != m_open->dumps[Files::Baseline].path) {
        propose(files);
    }
}

void FilePicker::toggleModel()
{
    Files files = *m_open;
    files.model = files.model.isEmpty() ? chooseFile(m_owner, tr("The reference's model"), modelFilter()) : QString();
    if (files.model != m_open->model) {
        propose(files);
    }
}

void FilePicker::forgetTypes()
{
    Files files = *m_open;
    for (DumpFile& file : files.dumps) {
        file.options = {};
    }
    propose(files);
}

} // namespace assay::ui::featuremaps

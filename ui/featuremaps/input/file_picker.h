// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/input/files.h"

#include <QObject>

class QAction;
class QWidget;

namespace assay::ui::featuremaps {

/// Turns paths, drops and answers to dialogs into sources, and remembers the files that are open.
class FilePicker : public QObject {
    Q_OBJECT
public:
    explicit FilePicker(QWidget* owner);

    /// A lone model joins the dumps that are open. For a lone dump the user is asked what to compare it with,
    /// and for two models what to run them on.
    void open(const QStringList& paths);
    void choose();

    /// Call it when a source is on show, with its paths, and with none when the results are closed.
    void confirm(const QStringList& paths);
    bool hasFiles() const { return m_open.has_value(); }

    QAction* baselineCommand() const { return m_baseline; }
    QAction* modelCommand() const { return m_model; }
    QAction* rawCommand() const { return m_raw; }

signals:
    /// With `sameDumps`, only the baseline, the model or a raw type differs from what is open.
    void chosen(const assay::ui::featuremaps::Source& source, bool sameDumps);
    void failed(const assay::Error& error);

private:
    void propose(const Files& files);
    void askForFiles(const Files& files);
    void askForType(Files files, RawQuestion question);
    void toggleBaseline();
    void toggleModel();
    void forgetTypes();

    QWidget* m_owner;
    std::optional<Files> m_open;
    Files m_proposed;
    tensors::OpenOptions m_lastAnswer;
    QAction* m_baseline;
    QAction* m_model;
    QAction* m_raw;
};

} // namespace assay::ui::featuremaps

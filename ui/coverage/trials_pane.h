// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/crosscheck/crosscheck.h"
#include "ui/coverage/model_set.h"
#include "ui/widgets/column_model.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTableView;

namespace assay::ui::coverage {

/// Runs a set of models in two ways, and lists how each fared, the worst first.
class TrialsPane : public QWidget {
    Q_OBJECT

public:
    TrialsPane();

    /// `scratch` is a new folder, for generated models and for dumps.
    void run(const ModelSet::Source& source, const crosscheck::Setup& setup, const fs::path& scratch);
    Job& job() { return m_job; }

signals:
    void finished();
    void failed(const assay::Error& error);
    /// The two sides' dumps, and the model.
    void dumped(const QStringList& paths);

private:
    void describeCurrent();
    void dumpCurrent();

    crosscheck::Setup m_setup;
    fs::path m_scratch;
    ColumnModel<crosscheck::Trial>* m_model;
    QTableView* m_table;
    QLabel* m_summary;
    QLabel* m_reason;
    QPushButton* m_open;
    Job m_job{Pool::Bulk};
};

} // namespace assay::ui::coverage

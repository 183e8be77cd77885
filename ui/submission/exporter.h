// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/document.h"

namespace assay::ui::submission {

class SubmissionWorkspace;

/// Asks where to put a report, a table or the archive of a document, and writes it in the background.
class Exporter : public QObject {
    Q_OBJECT

public:
    explicit Exporter(SubmissionWorkspace& workspace);

    void archive();
    void htmlReport();
    void jsonReport();
    void summaryCsv();
    void plan();
    void table(std::vector<const ResultRecord*> results);

private:
    /// Takes the snapshot as it is now, since another may arrive while the dialog is open.
    void save(const fs::path& name, const QString& typeName, std::function<std::string(const Snapshot&)> text);

    const SubmissionDocument& m_document;
    SubmissionWorkspace& m_workspace;
};

} // namespace assay::ui::submission

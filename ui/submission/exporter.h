// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/document.h"

class QWidget;

namespace assay::ui::submissions {

/// Asks where to put a report, a table or the archive of a document, and writes it in the background.
class Exporter : public QObject {
    Q_OBJECT

public:
    /// Its dialogs belong to `window`.
    Exporter(const Document& document, QWidget* window);

    void archive();
    void htmlReport();
    void jsonReport();
    void summaryCsv();
    void plan();
    void table(std::vector<const ResultRecord*> results);

    Job& job() { return m_writing; }

signals:
    void written(const QString& path);
    void failed(const assay::Error& error);

private:
    /// The ending of a file's name, and what its type is called.
    struct FileType {
        QString suffix;
        QString name;
    };
    using Write = std::function<Result<>(const Inspection&, const fs::path&, Progress&)>;

    /// Both take the inspection as it is now, since another may arrive while the dialog is open.
    void save(const QString& title, const QString& stem, const FileType& type, Write write);
    void saveText(const QString& title, const QString& stem, const FileType& type,
                  std::function<std::string(const Inspection&)> text);

    const Document& m_document;
    QWidget* m_window;
    Job m_writing{Pool::Bulk};
};

} // namespace assay::ui::submissions

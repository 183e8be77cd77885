// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/thresholds/core_names.h"

#include <QListWidget>

namespace assay::ui::thresholds {

/// Describes a table: its rules, its ranges with their gaps and overlaps, and where it comes from.
class TableNotes : public QListWidget {
public:
    TableNotes();

    /// `table` may be null.
    void describe(const Table* table);

private:
    void addNote(const QIcon& picture, std::string_view text);
};

} // namespace assay::ui::thresholds

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/thresholds/table.h"

#include <QListWidget>

namespace assay::ui::threshold_view {

/// Describes a table: its rules, its ranges with their gaps and overlaps, and where it comes from.
class TableNotes : public QListWidget {
public:
    TableNotes();

    /// `table` may be null.
    void describe(const thresholds::Table* table);

private:
    void addNote(const QIcon& picture, std::string_view text);
};

} // namespace assay::ui::threshold_view

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/thresholds/table_notes.h"

#include "core/thresholds/log_formats.h"
#include "core/thresholds/range_notes.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

namespace assay::ui::thresholds {

TableNotes::TableNotes()
{
    setAccessibleName(tr("About the table"));
    setWordWrap(true);
    setSpacing(3);
    setIconSize({16, 16});
    setSelectionMode(NoSelection);
    setResizeMode(Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setEmptyText(this, tr("The table's rules, ranges and source appear here."));
}

void TableNotes::describe(const Table* table)
{
    clear();
    if (table == nullptr) {
        return;
    }
    const QIcon plain = icon("info", Colour::Muted);
    addNote(plain, table->rules());
    addNote(plain, table->description);
    addNote(icon("table", Colour::Muted), "Ranges of versions: " + table->rangeTitles());
    for (const auto& note : rangeNotes(*table)) {
        const bool slight = note.kind == RangeNote::Kind::PreReleaseGap;
        addNote(slight ? plain : statusIcon(Status::Warning), note.message);
    }
    if (!table->logFormat.empty()) {
        addNote(icon("search", Colour::Muted),
                fmt::format("In a log, Assay looks for {}.", logFormatHint(table->logFormat)));
    }
    addNote(icon("file", Colour::Muted), table->credit.empty() ? "" : "Source: " + table->credit);
}

void TableNotes::addNote(const QIcon& picture, std::string_view text)
{
    if (!text.empty()) {
        addItem(new QListWidgetItem(picture, qs(text)));
    }
}

} // namespace assay::ui::thresholds

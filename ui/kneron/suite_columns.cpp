// SPDX-License-Identifier: GPL-3.0-only
#include "ui/kneron/suite_columns.h"

#include "core/base/text.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"

namespace assay::ui::kneron {
namespace {

struct Mark {
    Status status;
    QString word;
    /// The most urgent is 0.
    int rank;
};

Mark markOf(const assay::kneron::SuiteRow& row)
{
    using enum assay::kneron::CaseVerdict::State;
    if (!row.entry.isCase()) {
        return {Status::Info, QObject::tr("no case"), 6};
    }
    switch (row.verdict.state) {
    case Crashed:
        return {Status::Error, QObject::tr("crashed"), 0};
    case Failed:
        return {Status::Error, QObject::tr("failed"), 1};
    case NotRun:
        return {Status::Warning, QObject::tr("not run"), 2};
    case Succeeded:
    case Unknown:
        break;
    }
    if (row.score && !row.score->problem.empty()) {
        return {Status::Warning, row.score->snr ? QObject::tr("bad files") : QObject::tr("no dumps"), 3};
    }
    return row.verdict.state == Succeeded ? Mark{Status::Good, QObject::tr("success"), 5}
                                          : Mark{Status::Neutral, QObject::tr("no report"), 4};
}

QString snrText(const assay::kneron::SuiteRow& row)
{
    return row.score ? featuremaps::bareDecibelText(row.score->snr) : QString();
}

QVariant lookOfRow(const assay::kneron::SuiteRow& row, int role)
{
    if (role == Qt::ForegroundRole && !row.entry.isCase()) {
        return colour(Colour::Muted);
    }
    return role == Qt::ToolTipRole ? plainToolTip(qs(row.entry.name) + u'\n' + describeRow(row)) : QVariant();
}

} // namespace

SuiteModel::Columns suiteColumns()
{
    using Row = assay::kneron::SuiteRow;
    return {{.title = QObject::tr("Case"),
             .toolTip = QObject::tr("The category and the case"),
             .text = [](const Row& row) { return qs(row.entry.name); },
             .role = lookOfRow},
            {.title = QObject::tr("Status"),
             .toolTip = QObject::tr("What the status table and the job logs say"),
             .text = [](const Row& row) { return markOf(row).word; },
             .rank = [](const Row& row) { return markOf(row).rank; },
             .role =
                 [](const Row& row, int role) {
                     return role == Qt::DecorationRole ? statusIcon(markOf(row).status) : lookOfRow(row, role);
                 }},
            {.title = QObject::tr("dB"),
             .toolTip = QObject::tr("The worst SNR of any layer, pooled over the case's inputs"),
             .text = snrText,
             .number = [](const Row& row) { return row.score ? row.score->snr : std::nullopt; },
             .rank = &Row::rank,
             .role = lookOfRow}};
}

QString describeRow(const assay::kneron::SuiteRow& row)
{
    if (!row.entry.isCase()) {
        return QObject::tr("This is not a case: %1.").arg(qs(row.entry.whyNot));
    }
    QStringList sentences;
    if (!row.verdict.reasons.empty()) {
        sentences << QObject::tr("Needs another run: %1.").arg(qs(join(row.verdict.reasons, "; ")));
    }
    if (row.score && row.score->snr) {
        sentences
            << QObject::tr("Lowest SNR: %1 at %2.").arg(featuremaps::decibelText(row.score->snr), qs(row.score->layer));
    }
    if (row.score && !row.score->problem.empty()) {
        sentences << qs(row.score->problem);
    }
    return sentences.join(u' ');
}

QString describeNotes(std::vector<std::string> notes)
{
    constexpr std::size_t most = 3;
    if (const std::size_t all = notes.size(); all > most) {
        notes.resize(most);
        notes.push_back(fmt::format("There {} more. \"assay-cli kneron list\" prints all.",
                                    all == most + 1 ? "is one" : fmt::format("are {}", all - most)));
    }
    return qs(join(notes, "\n"));
}

} // namespace assay::ui::kneron

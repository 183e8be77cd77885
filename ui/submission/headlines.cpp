// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/headlines.h"

#include "core/base/text.h"
#include "core/submission/layout.h"
#include "ui/shell/headline.h"
#include "ui/widgets/strings.h"

namespace assay::ui::submission {
namespace {

using Figures = std::vector<Headline::Figure>;

QString rulesText(const Snapshot& snapshot)
{
    const CheckOptions& options = snapshot.request.options;
    QStringList parts{qs(snapshot.report.round)};
    const std::string owed = owedRunsText(snapshot.owed);
    if (snapshot.submission.roundDetected && owed.empty()) {
        parts.first() += QObject::tr(" (detected)");
    }
    std::set<std::string_view> layouts;
    for (const SubmitterRecord& submitter : snapshot.report.submitters) {
        layouts.insert(nameOf(submitter.layout));
    }
    if (!owed.empty()) {
        parts.prepend(qs(owed));
    } else if (!layouts.empty()) {
        parts.append(layouts.size() > 1 ? QObject::tr("both layouts")
                                        : QObject::tr("%1 layout").arg(qs(*layouts.begin())));
    }
    if (!options.submitter.empty()) {
        parts.append(QObject::tr("%1 only").arg(qs(options.submitter)));
    }
    if (const std::string& part = snapshot.report.part; !part.empty()) {
        parts.append(QObject::tr("part of %1").arg(qs(leadingNames(part, 2))));
    }
    if (snapshot.submission.archive) {
        parts.append(QObject::tr("read-only"));
    }
    parts.removeAll(QString());
    return parts.join(qs("  ·  "));
}

/// The valid ones, and each kind of invalid that there is.
Figures stateFigures(const std::function<std::size_t(ResultState)>& countOf)
{
    Figures figures;
    for (const ResultState state : allStates) {
        if (const std::size_t count = countOf(state); count > 0 || state == ResultState::Valid) {
            figures.push_back(
                {count > 0 ? statusOf(state) : Status::Neutral, qs(counted(count, nameOf(state), nameOf(state)))});
        }
    }
    return figures;
}

Figures verdictFigures(const Snapshot& snapshot)
{
    const RowState& all = snapshot.outline->row(Outline::root).state();
    Figures figures = stateFigures([&](ResultState state) { return all.count(state); });
    if (all.invalid == 0 && all.errors > 0) {
        figures.push_back({statusOf(all.worst), qs(counted(all.errors, "error"))});
    }
    const auto failing = std::ranges::count_if(snapshot.report.findings, &Finding::failsByRequest);
    if (failing > 0 && all.errors == 0) {
        figures.push_back({Status::Error, qs(counted(failing, "failing warning"))});
    }
    // With several kinds of invalid there is no room, and the warnings can wait.
    if (all.warnings > 0 && failing == 0 && figures.size() <= 2) {
        figures.push_back({Status::Warning, qs(counted(all.warnings, "warning"))});
    }
    // A pass that rests on skipped checks must not look like any other. A notice below names them.
    if (const auto& skipped = snapshot.report.skipped; !skipped.empty()) {
        figures.push_back({Status::Info, QObject::tr("%1 skipped").arg(qs(counted(skipped.size(), "check")))});
    } else if (const auto& ignored = snapshot.report.policy.ignore; !ignored.empty() && all.errors == 0) {
        figures.push_back({Status::Info, QObject::tr("%1 ignored").arg(qs(counted(ignored.size(), "rule")))});
    }
    return figures;
}

} // namespace

void writePileHeadline(Headline& headline, const SubmissionDocument& document)
{
    const SnapshotPtr& snapshot = document.snapshot();
    if (!snapshot || !snapshot->isPile) {
        return;
    }
    const auto& runs = snapshot->report.results;
    const auto running = std::ranges::count_if(runs, [](const ResultRecord& each) { return each.run->running; });
    const Tally tally = snapshot->report.tally();
    Figures figures =
        stateFigures([&](ResultState state) { return state == ResultState::Incomplete ? 0 : tally.count(state); });
    if (running > 0) {
        figures.push_back({Status::Neutral, qs(counted(running, "running", "running"))});
    }
    headline.setTitle(snapshot->request.title(),
                      qs("%1  ·  %2").arg(qs(counted(runs.size(), "loose run")), rulesText(*snapshot)));
    headline.setFigures(figures);
}

void writeVerdictHeadline(Headline& headline, const SubmissionDocument& document)
{
    const SnapshotPtr& snapshot = document.snapshot();
    if (!snapshot || !snapshot->outline) {
        headline.setTitle(document.request().title(), QObject::tr("Round unknown"));
        headline.setFigures({{Status::Neutral, QObject::tr("not checked")}});
        return;
    }
    headline.setTitle(snapshot->request.title(), rulesText(*snapshot));
    headline.setFigures(document.isStale() ? Figures{{Status::Warning, QObject::tr("out of date: files have changed")}}
                                           : verdictFigures(*snapshot));
}

} // namespace assay::ui::submission

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/headlines.h"

#include "core/base/text.h"
#include "ui/shell/headline.h"
#include "ui/widgets/strings.h"

namespace assay::ui::submission {
namespace {

using Figures = std::vector<Headline::Figure>;

QString rulesText(const Snapshot& snapshot)
{
    const CheckOptions& options = snapshot.request.options;
    QStringList parts{qs(snapshot.report.round)};
    if (snapshot.submission.roundDetected) {
        parts.first() += QObject::tr(" (detected)");
    }
    std::set<std::string_view> layouts;
    for (const SubmitterRecord& submitter : snapshot.report.submitters) {
        layouts.insert(nameOf(submitter.layout));
    }
    if (!layouts.empty()) {
        parts.append(layouts.size() > 1 ? QObject::tr("both layouts")
                                        : QObject::tr("%1 layout").arg(qs(*layouts.begin())));
    }
    if (!options.submitter.empty()) {
        parts.append(QObject::tr("%1 only").arg(qs(options.submitter)));
    }
    parts.removeAll(QString());
    return parts.join(qs("  ·  "));
}

Figures verdictFigures(const Snapshot& snapshot)
{
    const RowState& all = snapshot.outline->row(Outline::root).state();
    const int valid = all.valid();
    Figures figures{{valid > 0 ? Status::Good : Status::Neutral, qs(counted(valid, "valid", "valid"))}};
    if (all.invalid > 0) {
        figures.push_back({Status::Error, qs(counted(all.invalid, "invalid", "invalid"))});
    } else if (all.errors > 0) {
        figures.push_back({Status::Error, qs(counted(all.errors, "error"))});
    }
    if (all.warnings > 0) {
        figures.push_back({Status::Warning, qs(counted(all.warnings, "warning"))});
    }
    // A pass that rests on skipped checks must not look like any other.
    const CheckOptions& options = snapshot.request.options;
    const std::size_t skipped =
        options.scenariosToSkip.size() +
        std::ranges::count_if(checkSwitches(), [&](const auto& each) { return options.*each.member; });
    if (skipped > 0) {
        figures.push_back({Status::Info, QObject::tr("%1 skipped").arg(qs(counted(skipped, "check")))});
    }
    return figures;
}

} // namespace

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

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/headlines.h"

#include "core/base/text.h"
#include "ui/shell/headline.h"
#include "ui/widgets/strings.h"

namespace assay::ui::submissions {
namespace {

using Figures = std::vector<Headline::Figure>;

QString rulesText(const Inspection& inspection)
{
    const submission::CheckOptions& options = inspection.request.options;
    QStringList parts{qs(inspection.report.round)};
    if (inspection.submission.roundDetected) {
        parts.first() += QObject::tr(" (detected)");
    }
    std::set<std::string_view> layouts;
    for (const submission::SubmitterRecord& submitter : inspection.report.submitters) {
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

Figures verdictFigures(const Inspection& inspection)
{
    const RowState& all = inspection.outline->row(Outline::root).state();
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
    const submission::CheckOptions& options = inspection.request.options;
    const std::size_t skipped =
        options.scenariosToSkip.size() +
        std::ranges::count_if(submission::checkSwitches(), [&](const auto& each) { return options.*each.member; });
    if (skipped > 0) {
        figures.push_back({Status::Info, QObject::tr("%1 skipped").arg(qs(counted(skipped, "check")))});
    }
    return figures;
}

Figures previewFigures(const Preview& preview)
{
    const auto change = [](const QString& name, int before, int after) {
        return qs("%1 %2 → %3").arg(name, numberText(before), numberText(after));
    };
    const OutlineRow& all = preview.outline.row(Outline::root);
    Figures figures;
    for (const int id : all.children) {
        const OutlineRow& division = preview.outline.row(id);
        const auto& [before, after] = division.states;
        figures.push_back(
            {after.valid() > 0 ? Status::Good : Status::Neutral, change(division.name, before.valid(), after.valid())});
    }
    const auto& [before, after] = all.states;
    figures.push_back({after.errors > 0 ? Status::Error : Status::Good,
                       after.errors > 0 && after.invalid == 0
                           ? change(QObject::tr("errors"), before.errors, after.errors)
                           : change(QObject::tr("invalid"), before.invalid, after.invalid)});
    return figures;
}

} // namespace

void writeVerdictHeadline(Headline& headline, const Document& document)
{
    const InspectionPtr& inspection = document.inspection();
    if (!inspection || !inspection->outline) {
        headline.setTitle(document.request().title(), QObject::tr("Round unknown"));
        headline.setFigures({{Status::Neutral, QObject::tr("not checked")}});
        return;
    }
    headline.setTitle(inspection->request.title(), rulesText(*inspection));
    headline.setFigures(document.isStale() ? Figures{{Status::Warning, QObject::tr("out of date: files have changed")}}
                                           : verdictFigures(*inspection));
}

void writePreviewHeadline(Headline& headline, const Document& document)
{
    const PreviewPtr& preview = document.preview();
    QString detail = QObject::tr("Nothing has been changed yet");
    if (preview && !preview->plan.actions.empty()) {
        const auto& actions = preview->plan.actions;
        detail = QObject::tr("%1 of %2 ticked")
                     .arg(numberText(std::ranges::count_if(actions, &submission::Action::selected)),
                          qs(counted(actions.size(), "fix", "fixes")));
    }
    headline.setTitle(QObject::tr("Fix preview"), detail);
    headline.setFigures(preview ? previewFigures(*preview) : Figures());
}

} // namespace assay::ui::submissions

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/preview/preview_headline.h"

#include "core/base/text.h"
#include "ui/shell/headline.h"
#include "ui/widgets/strings.h"

namespace assay::ui::submission {
namespace {

using Figures = std::vector<Headline::Figure>;

/// "25 moved to open, 1 removed"; empty if the plan costs nothing.
QString lossesText(const Plan& plan)
{
    using Kind = ResultChange::Kind;
    QStringList parts;
    for (const auto& [kind, words] :
         {std::pair(Kind::Moved, QObject::tr("%1 moved to open")), std::pair(Kind::Removed, QObject::tr("%1 removed")),
          std::pair(Kind::LostPower, QObject::tr("%1 without power"))}) {
        if (const auto count = std::ranges::count(plan.changes, kind, &ResultChange::kind); count > 0) {
            parts.append(words.arg(numberText(count)));
        }
    }
    return parts.join(qs(", "));
}

/// Totals that a loss has improved are not green.
Figures previewFigures(const Preview& preview, bool adding)
{
    const auto change = [](const QString& name, int before, int after) {
        return qs("%1 %2 → %3").arg(name, numberText(before), numberText(after));
    };
    const QString losses = lossesText(preview.plan);
    const Status good = losses.isEmpty() ? Status::Good : Status::Neutral;
    const OutlineRow& all = preview.outline.row(Outline::root);
    Figures figures;
    if (!losses.isEmpty()) {
        figures.push_back({Status::Warning, losses});
    }
    if (const auto added = std::ranges::count(preview.plan.changes, ResultChange::Kind::Added, &ResultChange::kind);
        added > 0) {
        figures.push_back({Status::Info, qs(counted(added, "new result"))});
    }
    if (adding && !preview.notes.empty()) {
        figures.push_back({Status::Warning, QObject::tr("runs left out")});
    }
    for (const int id : all.children) {
        const OutlineRow& division = preview.outline.row(id);
        const auto& [before, after] = division.states;
        if (adding && before.valid() + after.valid() == 0) {
            continue;
        }
        figures.push_back({after.valid() < before.valid() ? Status::Warning
                           : after.valid() > 0            ? good
                                                          : Status::Neutral,
                           change(division.name, before.valid(), after.valid())});
    }
    const auto& [before, after] = all.states;
    figures.push_back({after.errors == 0 ? good : (adding ? Status::Neutral : Status::Error),
                       after.errors > 0 && after.invalid == 0
                           ? change(QObject::tr("errors"), before.errors, after.errors)
                           : change(QObject::tr("invalid"), before.invalid, after.invalid)});
    return figures;
}

} // namespace

void writePreviewHeadline(Headline& headline, const SubmissionDocument& document)
{
    const PreviewPtr& preview = document.preview();
    const bool adding = document.hasOtherPlanner();
    QString detail = QObject::tr("Nothing has been changed yet");
    if (preview && !preview->plan.actions.empty()) {
        const auto& actions = preview->plan.actions;
        detail = QObject::tr("%1 of %2 ticked")
                     .arg(numberText(std::ranges::count_if(actions, &Action::selected)),
                          qs(adding ? counted(actions.size(), "step") : counted(actions.size(), "fix", "fixes")));
    }
    headline.setTitle(adding ? QObject::tr("Runs to add") : QObject::tr("Fix preview"), detail);
    headline.setFigures(preview ? previewFigures(*preview, adding) : Figures());
}

} // namespace assay::ui::submission

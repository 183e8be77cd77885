// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/preview/preview_headline.h"

#include "core/base/text.h"
#include "ui/shell/headline.h"
#include "ui/widgets/strings.h"

namespace assay::ui::submission {
namespace {

using Figures = std::vector<Headline::Figure>;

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

void writePreviewHeadline(Headline& headline, const SubmissionDocument& document)
{
    const PreviewPtr& preview = document.preview();
    QString detail = QObject::tr("Nothing has been changed yet");
    if (preview && !preview->plan.actions.empty()) {
        const auto& actions = preview->plan.actions;
        detail = QObject::tr("%1 of %2 ticked")
                     .arg(numberText(std::ranges::count_if(actions, &Action::selected)),
                          qs(counted(actions.size(), "fix", "fixes")));
    }
    headline.setTitle(QObject::tr("Fix preview"), detail);
    headline.setFigures(preview ? previewFigures(*preview) : Figures());
}

} // namespace assay::ui::submission

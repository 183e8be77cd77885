// SPDX-License-Identifier: GPL-3.0-only
#include "ui/kneron/case_source.h"

#include "ui/widgets/strings.h"

namespace assay::ui::kneron {

std::vector<featuremaps::FactKind> factKinds()
{
    return {
        {QObject::tr("Bits"), QObject::tr("The width of a fixed-point code")},
        {QObject::tr("Radix"), QObject::tr("A value is its code, divided by 2 to this power and by the scale")},
        {QObject::tr("Scale"), QObject::tr("A value is its code, divided by 2 to the radix and by this")},
        {QObject::tr("Steps"), QObject::tr("The RMS error in quantisation steps. Rounding alone gives about 0.29.")},
        {QObject::tr("At limit"), QObject::tr("Codes at either end of the range. Many of them mean clipping.")}};
}

std::vector<featuremaps::Fact> factsOf(const assay::kneron::LayerInfo& layer,
                                       const assay::kneron::FixedPointFigures& sums, std::optional<std::size_t> channel)
{
    if (!layer.quantisation) {
        return std::vector<featuremaps::Fact>(factKinds().size());
    }
    const assay::kneron::FactTexts texts = factTexts(layer, sums, channel);
    const assay::kneron::Quantisation& codes = *layer.quantisation;
    return {{qs(texts.bits), static_cast<double>(codes.bits)},
            {qs(texts.radix), static_cast<double>(channel ? codes.radixOf(*channel) : std::ranges::min(codes.radix))},
            {qs(texts.scale), channel ? codes.scaleOf(*channel) : std::ranges::min(codes.scale)},
            {qs(texts.steps), sums.rmsSteps().value_or(0)},
            {qs(texts.atLimit), sums.percentAtLimit()}};
}

Result<featuremaps::Opened> loadCase(const assay::kneron::CaseRequest& request,
                                     const std::function<void(ShownCasePtr)>& shown, Progress& progress)
{
    return guarded([&] {
        auto whole = orThrow(measureCase(orThrow(openCase(request, progress)), {}, progress));
        const auto found = whole.found;
        const auto measured = std::make_shared<const ShownCase>(ShownCase{request, found, std::move(whole.layers)});
        featuremaps::Opened opened{.inputs = whole.comparison.inputs,
                                   .title = qs(found->name),
                                   .detail = QObject::tr("Float against %1").arg(qs(describeRuns(*found))),
                                   .shown = [shown, measured] { shown(measured); },
                                   .compared = std::move(whole.comparison)};
        if (!found->radixFile.empty()) {
            opened.factKinds = factKinds();
            for (std::size_t index = 0; index < found->layers.size(); ++index) {
                const assay::kneron::LayerInfo& layer = found->layers[index];
                opened.facts[layer.name()] = factsOf(layer, measured->layers[index].pooled.sums);
            }
        }
        return opened;
    });
}

} // namespace assay::ui::kneron

// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/compare_text.h"

#include "app/cli/console.h"
#include "core/base/text.h"
#include "core/compare/reports.h"
#include "core/compare/reports/two_models.h"
#include "core/compare/statistics.h"
#include "core/tensors/listing.h"

namespace assay::cli {
namespace {

using compare::LayerResult;
using compare::Status;

void printErrorPairs(const LayerResult& layer, const compare::Tolerance& tolerance, std::uint64_t most)
{
    Progress progress;
    const auto pair = orThrow(openPair(layer, progress));
    orThrow(forEachError(pair, tolerance, most, progress, [&](const compare::Sample& sample) {
        printLine(formatValue(layer.reference->type, sample.reference) + " : " +
                  formatValue(layer.candidate->type, sample.candidate));
    }));
}

std::string layerLine(const compare::Comparison& comparison, const LayerResult& layer)
{
    const std::string name = printable(layer.name());
    if (layer.status == Status::Missing) {
        return styled(Style::Warning, fmt::format("Layer '{}' doesn't exist in {}", name,
                                                  printable(comparison.inputs.candidate->path.string())));
    }
    if (layer.status != Status::Compared) {
        return styled(Style::Error, fmt::format("Layer '{}' was not compared. {}", name, printable(layer.problem)));
    }
    const compare::Figures& figures = layer.figures;
    const auto rate = figures.errorRate();
    const std::string line =
        fmt::format("PASS:{:6}, ERROR:{:6}, E-Rate:{:>7}, NaN:{:6}, Inf:{:6} - {}", figures.pass, figures.error,
                    rate ? fmt::format("{:.2f}%", *rate) : "n/a", figures.nan, figures.inf, name);
    return figures.strays() > 0 ? styled(Style::Error, line) : line;
}

void printMessageList(std::string_view title, const std::vector<std::string>& items, std::size_t most = SIZE_MAX)
{
    if (items.empty()) {
        return;
    }
    printMessage(title);
    for (std::size_t i = 0; i < std::min(most, items.size()); ++i) {
        printMessage("  " + printable(items[i]));
    }
    if (items.size() > most) {
        printMessage(fmt::format("  and {} more", items.size() - most));
    }
}

void printPairing(const compare::Comparison& comparison, std::size_t most)
{
    std::vector<std::string> renamed;
    std::vector<std::string> converted;
    std::vector<std::string> unreadable;
    for (const LayerResult& layer : comparison.layers) {
        if (layer.candidate != nullptr && layer.candidate->name != layer.name()) {
            renamed.push_back(fmt::format("{} with {} ({}{}{})", layer.name(), layer.candidate->name,
                                          matchedByName(layer.matchedBy),
                                          layer.likeness ? fmt::format(", likeness {:.4f}", *layer.likeness) : "",
                                          layer.doubtful ? ", doubtful" : ""));
        }
        for (const tensors::Layer* side : {layer.reference, layer.candidate}) {
            if (side != nullptr && !side->conversion.empty()) {
                converted.push_back(fmt::format("{}: {}", side->name, side->conversion));
            }
        }
        if (layer.status == Status::Unreadable) {
            unreadable.push_back(layer.name() + ": " + layer.problem);
        }
    }
    std::vector<std::string> extra(comparison.onlyInCandidate.size());
    std::ranges::transform(comparison.onlyInCandidate, extra.begin(), &tensors::Layer::name);
    printMessage(tallyOf(comparison));
    printMessageList("Unreadable:", unreadable, most);
    printMessageList("Paired under another name:", renamed, most);
    printMessageList("Read as:", converted, most);
    printMessageList("Only in the candidate:", extra, most);
}

} // namespace

void printLayerLines(const compare::Comparison& comparison, bool toleranceTyped, std::uint64_t errorsShown)
{
    const compare::Tolerance& tolerance = comparison.options.tolerance;
    printLine("*** Assay feature map comparator");
    printLine(fmt::format("Error tolerance : {}%", toleranceTyped
                                                       ? formatValue(tensors::ElementType::Float64, tolerance.percent)
                                                       : formatNumber(tolerance.percent)));
    for (const LayerResult& layer : comparison.layers) {
        if (errorsShown > 0 && layer.figures.error > 0) {
            printErrorPairs(layer, tolerance, errorsShown);
        }
        printLine(layerLine(comparison, layer));
    }
}

void printDiagnosis(const compare::Comparison& comparison, bool listAll)
{
    constexpr std::size_t fewListed = 3;
    const compare::Diagnosis& diagnosis = comparison.diagnosis;
    const auto described = [&](const std::vector<compare::Drop>& drops) {
        std::vector<std::string> lines(drops.size());
        std::ranges::transform(drops, lines.begin(), [&](const auto& drop) { return describeDrop(comparison, drop); });
        return lines;
    };
    printMessage("");
    printPairing(comparison, listAll ? SIZE_MAX : fewListed);
    for (const auto* sentences : {&comparison.notes, &diagnosis.details}) {
        for (const std::string& sentence : *sentences) {
            printMessage(printable(sentence));
        }
    }
    const std::size_t most = listAll ? SIZE_MAX : fewListed;
    printMessageList("Weights, the least exact first:", describeWeights(comparison), most);
    printMessageList("Quantisers that clip, the most harmful first:", describeClipping(comparison), most);
    printMessageList("Largest own errors:", describeOwnErrors(comparison), most);
    printMessageList("Largest drops:", described(diagnosis.largestDrops));
    printMessageList("Suspects:", described(diagnosis.suspects));
    printMessage("\n" + printable(diagnosis.headline));
    if (!diagnosis.advice.empty()) {
        printMessage(printable(diagnosis.advice));
    }
}

void printBreaches(const compare::Comparison& comparison, const std::vector<compare::Breach>& breaches)
{
    constexpr std::size_t mostListed = 20;
    const auto layers = std::ranges::count_if(breaches, [](const auto& breach) { return breach.layer.has_value(); });
    std::vector<std::string> lines(breaches.size());
    std::ranges::transform(breaches, lines.begin(), [&](const compare::Breach& breach) {
        return (breach.layer ? comparison.layers[*breach.layer].name() : "The comparison") + ": " + breach.reason;
    });
    printMessageList(layers == 0 ? "The gates fail:"
                                 : fmt::format("{} the gates:", counted(layers, "layer fails", "layers fail")),
                     lines, mostListed);
}

} // namespace assay::cli

// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/diagnosing/order.h"

#include "core/base/text.h"
#include "core/compare/input_names.h"

#include <algorithm>
#include <numeric>

namespace assay::compare {
namespace {

constexpr std::size_t fewestToJudge = 8;
constexpr std::string_view decimalDigits = "0123456789";

/// Whether the names start with a number, or differ in one number and nothing else.
bool areNumbered(const std::vector<tensors::Layer>& layers)
{
    std::string_view prefix = layers[0].name;
    for (const tensors::Layer& layer : layers) {
        prefix = prefix.substr(0, std::ranges::mismatch(prefix, layer.name).in1 - prefix.begin());
    }
    prefix = prefix.substr(0, prefix.find_last_not_of(decimalDigits) + 1);
    const auto afterNumber = [&](const tensors::Layer& layer) {
        const std::string_view name = layer.name;
        return name.substr(std::min(name.size(), name.find_first_not_of(decimalDigits, prefix.size())));
    };
    return std::ranges::all_of(layers, [&](const tensors::Layer& layer) {
        const bool hasNumber = prefix.size() + afterNumber(layer).size() < layer.name.size();
        return hasNumber && (prefix.empty() || afterNumber(layer) == afterNumber(layers[0]));
    });
}

double medianOf(std::vector<double> values)
{
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// Errors grow along a network, so a dump that ends far better than it starts is listed backwards.
bool endsBetter(const Comparison& comparison, const std::vector<std::size_t>& sequence)
{
    constexpr double farBetter = 10;
    // Pooling and softmax lift a broken run's last layers too, but not to where a network starts.
    const double likeFirstLayers = comparison.diagnosis.cap - 18;
    std::vector<double> scores;
    for (const std::size_t index : sequence) {
        if (const auto score = comparison.layers[index].score) {
            scores.push_back(*score);
        }
    }
    const auto tenth = std::max<std::ptrdiff_t>(1, std::ssize(scores) / 10);
    return scores.size() >= fewestToJudge &&
           medianOf({scores.end() - tenth, scores.end()}) >=
               std::max(medianOf({scores.begin(), scores.begin() + tenth}) + farBetter, likeFirstLayers);
}

} // namespace

DumpOrder orderOfDump(const Comparison& comparison, OrderSource side)
{
    const bool isReference = side == OrderSource::Reference;
    const tensors::Dump& dump = isReference ? *comparison.inputs.reference : *comparison.inputs.candidate;
    const bool sorted =
        dump.layers.size() >= fewestToJudge && std::ranges::is_sorted(dump.layers, {}, &tensors::Layer::name);
    const bool numbered = sorted && dump.order != tensors::Order::Execution && areNumbered(dump.layers);

    DumpOrder order{std::vector<std::size_t>(comparison.layers.size())};
    std::iota(order.sequence.begin(), order.sequence.end(), 0);
    // Sorting as text puts layer10 before layer2; the numbers tell the order that was meant.
    using Place = std::optional<std::size_t>;
    const auto comesBefore = [&](Place a, Place b) {
        return a && (!b || (numbered ? naturalLess(dump.layers[*a].name, dump.layers[*b].name) : a < b));
    };
    std::ranges::stable_sort(order.sequence, comesBefore, [&](std::size_t index) {
        return isReference ? comparison.layers[index].place : comparison.layers[index].partnerPlace;
    });

    if (dump.order == tensors::Order::Execution || dump.layers.size() == 1) {
        return order;
    }
    if (dump.order == tensors::Order::None) {
        order.doubt = "its format does not keep the order of execution";
    } else if (sorted && !numbered) {
        order.doubt = "its names are in alphabetical order";
    } else if (endsBetter(comparison, order.sequence) && !isNameOfInput(dump.layers[0].name)) {
        order.doubt = "its last layers agree far better than its first";
    }
    return order;
}

} // namespace assay::compare

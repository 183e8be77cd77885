// SPDX-License-Identifier: GPL-3.0-only
#include "core/replay/roundings.h"

#include "core/base/parallel.h"
#include "core/replay/jitter.h"

#include <algorithm>

namespace assay::replay {

std::vector<Arithmetic> guessesAt(compare::Precision precision, bool modelIsQuantised)
{
    using enum Arithmetic::Weights;
    if (precision == compare::Precision::Quantised) {
        return modelIsQuantised
                   ? std::vector<Arithmetic>{{"8 bits"}, {"8 bits and float16", halfUnit}}
                   : std::vector<Arithmetic>{
                         {"8 bits", singleUnit, RoundedByChannel},
                         {"8 bits, with one scale for all of a layer's weights,", singleUnit, RoundedByTensor},
                         {"8 bits", halfUnit, SomehowByChannel},
                         {"8 bits, with one scale for all of a layer's weights,", halfUnit, SomehowByTensor}};
    }
    std::vector<Arithmetic> guesses{
        {"float32"}, {"float16", halfUnit}, {"bfloat16", bfloatUnit}, {"8-bit weights", bfloatUnit, SomehowByChannel}};
    const int skipped = precision == compare::Precision::BFloat ? 2 : precision == compare::Precision::Half ? 1 : 0;
    return {guesses.begin() + skipped, guesses.end()};
}

Roundings::Roundings(const CutModel& cut, bool quantised, Progress& progress)
    : m_cut(cut), m_quantised(quantised), m_progress(progress)
{
    const std::vector<tensors::Layer>& fed = cut.feed().layers;
    std::vector<Grain> grains(fed.size());
    parallelFor(fed.size(), [&](std::size_t i) {
        if (isFloating(fed[i].type)) {
            grains[i] = grainOf(cut.dumped(fed[i].name), quantised, progress);
        }
    });
    for (std::size_t i = 0; i < fed.size(); ++i) {
        m_grains[fed[i].name] = grains[i];
    }
}

Allowance Roundings::allowanceOf(const Segment& segment, const tensors::Layer& expected,
                                 const Arithmetic& arithmetic) const
{
    const Grain& grain = m_grains.at(segment.tensor);
    Allowance allowance{std::max(arithmetic.unit, grain.unit)};
    if (const Quantiser* quantiser = m_cut.facts().quantiserOf(segment.tensor)) {
        allowance.step = quantiser->step;
        allowance.sameCodes = true;
    } else if (m_quantised && (grain.step || !m_cut.facts().isQuantised())) {
        allowance.step = grain.eightBitStep();
        if (grain.low == grain.high) {
            // Zeros show no step.
            for (const std::string& input : segment.inputs) {
                allowance.step = std::max(allowance.step, m_grains.at(input).eightBitStep());
            }
        } else if (quantiserMayClip(segment, expected)) {
            allowance.low = grain.low;
            allowance.high = grain.high;
        }
    }
    return allowance;
}

/// Whether the layer's least and greatest value may be the ends of its codes. Both are only if it uses all codes.
bool Roundings::quantiserMayClip(const Segment& segment, const tensors::Layer& expected) const
{
    // A few values may by chance be multiples of a longer step than their own.
    const auto fewestCodes = static_cast<double>(std::min<std::uint64_t>(16, expected.count()));
    constexpr double nearlyAllCodes = 250;
    const Grain& grain = m_grains.at(segment.tensor);
    const double step = grain.step.value_or(INFINITY);
    const double codes = (grain.high - grain.low) / step;
    if (codes < fewestCodes || codes >= nearlyAllCodes || segment.hiddenRoundings > 0 || grain.low == 0 ||
        grain.high == 0) {
        return codes >= fewestCodes;
    }
    const auto [low, high] = rangeWithZero(expected, m_progress);
    return low > grain.low - 2 * step || high < grain.high + 2 * step;
}

tensors::Layer Roundings::parameterIn(int draw, const tensors::Layer& stored, const Parameter& parameter,
                                      const Arithmetic& arithmetic) const
{
    using enum Arithmetic::Weights;
    const bool weights = parameter.kind == Parameter::Kind::Weights && arithmetic.weights != Floats;
    if (weights && arithmetic.weights == RoundedByChannel) {
        return roundedToCodes(stored, parameter.channelAxis);
    }
    if (weights && arithmetic.weights == RoundedByTensor) {
        return roundedToCodes(stored, std::nullopt);
    }
    if (draw == 0) {
        return stored;
    }
    if (weights && arithmetic.weights == SomehowByChannel) {
        return jitteredByCodes(stored, parameter.channelAxis, draw);
    }
    const bool inCodes = parameter.kind == Parameter::Kind::Operand && m_quantised && arithmetic.weights != Floats;
    if (weights || (inCodes && stored.count() > 1)) {
        return jitteredByCodes(stored, std::nullopt, draw);
    }
    // Below its least normal number, float16 has a fixed spacing.
    return jittered(stored, arithmetic.unit, arithmetic.unit == halfUnit ? 0x1p-25 : 0, draw);
}

tensors::Layer Roundings::inputIn(int draw, const tensors::Layer& layer, unsigned hidden,
                                  const Arithmetic& arithmetic) const
{
    if (draw == 0 || !isFloating(layer.type) || m_cut.facts().isStatic(layer.name)) {
        return layer;
    }
    const Grain& grain = m_grains.at(layer.name);
    // A device quantises a float before it computes with it, and a quantised model says so itself.
    const double inCodes = hidden + (grain.step || m_cut.facts().isQuantised() ? 0 : 1);
    return jittered(layer, std::max(arithmetic.unit, grain.unit) * std::sqrt(1.0 + hidden),
                    m_quantised ? grain.eightBitStep() / 2 * std::sqrt(inCodes) : 0, draw);
}

} // namespace assay::replay

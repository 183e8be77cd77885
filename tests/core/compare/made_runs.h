// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "tests/core/compare/made_pairs.h"

#include <bit>
#include <cmath>

namespace assay::test {

/// The value as a float with only so many bits after the point, as 10 in float16 and 7 in bfloat16.
inline float roundedToBits(float value, int bits)
{
    const unsigned half = 1U << (22 - bits);
    return std::bit_cast<float>((std::bit_cast<unsigned>(value) + half) & ~(2 * half - 1));
}

/// The two dumps of a made-up run, built a layer at a time. The candidate is in float16's precision.
class MadeRun {
public:
    /// Gives the candidate's value from the reference's and its position.
    using Fault = std::function<float(float, const tensors::Shape&)>;

    MadeRun& add(const std::string& name, const tensors::Shape& shape, const Fault& fault = {})
    {
        const Floats values = randomFloats(tensors::elementCount(shape), static_cast<unsigned>(reference.size()) + 1);
        Floats other = values;
        for (std::size_t i = 0; i < other.size(); ++i) {
            other[i] = roundedToBits(fault ? fault(other[i], tensors::positionOf(i, shape)) : other[i], bits);
        }
        return add(floatLayer(name, shape, values), floatLayer(name, shape, other));
    }

    MadeRun& add(tensors::Layer first, tensors::Layer second)
    {
        reference.push_back(std::move(first));
        candidate.push_back(std::move(second));
        return *this;
    }

    compare::Comparison compared(compare::Options options = {.match = compare::MatchMode::Names}) const
    {
        return comparisonOf({dumpOfLayers(reference), dumpOfLayers(candidate)}, std::move(options));
    }
    std::string headline() const { return compared().diagnosis.headline; }
    std::string verdict() const { return std::string(verdictName(compared().diagnosis.verdict)); }

    int bits = 10;
    std::vector<tensors::Layer> reference;
    std::vector<tensors::Layer> candidate;
};

inline MadeRun::Fault gainOf(float gain)
{
    return [gain](float value, const tensors::Shape&) { return gain * value; };
}

/// Values that have nothing to do with the reference's.
inline float unrelatedTo(float value, const tensors::Shape& /*position*/)
{
    return std::sin(1000 * value);
}

inline tensors::Layer indexLayer(std::string name, tensors::Shape shape, const std::vector<std::int64_t>& values)
{
    return {std::move(name), tensors::ElementType::Int64, std::move(shape),
            tensors::ready(tensors::memoryBytes(std::span(values)))};
}

} // namespace assay::test

// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/layer_pair.h"

#include "core/compare/layout.h"
#include "core/tensors/gather.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace assay::compare {
namespace {

template <typename Value>
void readWidened(const LayerPair::Side& side, std::uint64_t first, std::size_t count, Value* into)
{
    constexpr auto ownType = sizeof(Value) == 4 ? tensors::ElementType::Float32 : tensors::ElementType::Float64;
    constexpr std::size_t roomBytes = 128 << 10;
    const std::size_t size = sizeOf(side.type);
    if (side.type == ownType) {
        return side.bytes->read(first * size, into, count * size);
    }
    thread_local std::vector<char> room(roomBytes);
    for (std::size_t done = 0; done < count; done += roomBytes / size) {
        const std::size_t step = std::min(roomBytes / size, count - done);
        side.bytes->read((first + done) * size, room.data(), step * size);
        widen(side.type, room.data(), step, into + done);
    }
}

} // namespace

void LayerPair::Side::read(std::uint64_t first, std::size_t count, double* into) const
{
    readWidened(*this, first, count, into);
}

LayerPair::LayerPair(tensors::Shape shape, Side reference, Side candidate)
    : m_shape(std::move(shape)), m_reference(std::move(reference)), m_candidate(std::move(candidate))
{
}

Result<LayerPair> LayerPair::open(const tensors::Layer& reference, const tensors::Layer& candidate,
                                  const tensors::Axes& permutation, Progress& progress)
{
    return guarded([&] {
        const Side first{reference.type, reference.open(progress)};
        const Side second{candidate.type, &candidate == &reference ? first.bytes : candidate.open(progress)};
        if (reference.count() != candidate.count()) {
            throwFailure("Layer '{}' has the shape {} and its partner {}, so their values cannot be paired.",
                         reference.name, tensors::formatShape(reference.shape), tensors::formatShape(candidate.shape));
        }
        return LayerPair(reference.shape, first, second).transposed(candidate.shape, permutation, progress);
    });
}

LayerPair LayerPair::transposed(const tensors::Shape& candidateShape, const tensors::Axes& axes,
                                Progress& progress) const
{
    if (axes.empty()) {
        return *this;
    }
    const auto before = shapeBeforePermuting(m_shape, candidateShape, axes);
    if (!before) {
        throwFailure("The axes {} do not turn the candidate's shape {} into {}. Correct the layer's layout in the map.",
                     fmt::join(axes, ", "), tensors::formatShape(candidateShape), tensors::formatShape(m_shape));
    }
    const Side moved{m_candidate.type,
                     gather(m_candidate.bytes, sizeOf(m_candidate.type), tensors::permuted(*before, axes),
                            tensors::permuted(tensors::stridesOf(*before), axes), progress)};
    return {m_shape, m_reference, moved};
}

LayerPair LayerPair::reshaped(tensors::Shape shape) const
{
    return {std::move(shape), m_reference, m_candidate};
}

LayerPair LayerPair::filtered(const ValueFilter& filter) const
{
    LayerPair pair = *this;
    pair.m_filter = filter.changesNothing() ? nullptr : std::make_shared<const ValueFilter>(filter);
    return pair;
}

bool LayerPair::fitsFloat() const
{
    return tensors::fitsFloat(m_reference.type) && tensors::fitsFloat(m_candidate.type);
}

void LayerPair::read(std::uint64_t first, std::size_t count, double* reference, double* candidate) const
{
    readWidened(m_reference, first, count, reference);
    readWidened(m_candidate, first, count, candidate);
    if (m_filter) {
        m_filter->apply(m_shape, first, count, reference, candidate);
    }
}

void LayerPair::read(std::uint64_t first, std::size_t count, float* reference, float* candidate) const
{
    readWidened(m_reference, first, count, reference);
    readWidened(m_candidate, first, count, candidate);
    if (m_filter) {
        m_filter->apply(m_shape, first, count, reference, candidate);
    }
}

void LayerPair::checkUnchanged() const
{
    m_reference.bytes->checkUnchanged();
    m_candidate.bytes->checkUnchanged();
}

void LayerPair::verify(Progress& progress) const
{
    m_reference.bytes->verify(progress);
    m_candidate.bytes->verify(progress);
}

Result<Sample> readSample(const LayerPair& pair, std::uint64_t index)
{
    return guarded([&] {
        Sample sample{index};
        pair.read(index, 1, &sample.reference, &sample.candidate);
        pair.checkUnchanged();
        return sample;
    });
}

double differenceOf(double reference, double candidate, DifferenceMode mode, const Tolerance& tolerance)
{
    if (std::isnan(reference) || std::isnan(candidate)) {
        return NAN;
    }
    if (std::isinf(reference) || std::isinf(candidate)) {
        return INFINITY;
    }
    switch (mode) {
    case DifferenceMode::Signed:
        return candidate - reference;
    case DifferenceMode::Absolute:
        return std::abs(candidate - reference);
    case DifferenceMode::Relative:
        return candidate == reference ? 0 : 100 * std::abs((candidate - reference) / reference);
    case DifferenceMode::PassFail:
        break;
    }
    return judge(reference, candidate, tolerance) == ValueVerdict::Pass ? 0 : 1;
}

} // namespace assay::compare

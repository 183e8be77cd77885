// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/figures.h"
#include "core/compare/value_filter.h"
#include "core/tensors/dump.h"

namespace assay::compare {

/// Two layers of equal size, open for reading at the same places. Copies share what is open, and any number of threads
/// may use one. Keep it while a layer is shown: opening unpacks or transposes a layer that needs it.
class LayerPair {
public:
    struct Side {
        tensors::ElementType type;
        tensors::BytesPtr bytes;

        /// Throws a Failure.
        void read(std::uint64_t first, std::size_t count, double* into) const;
    };

    /// `permutation` is that of the LayerResult. To look at a layer that has no partner, pass it twice.
    static Result<LayerPair> open(const tensors::Layer& reference, const tensors::Layer& candidate,
                                  const tensors::Axes& permutation, Progress& progress);

    /// The reference's shape, to which all positions refer.
    const tensors::Shape& shape() const { return m_shape; }
    std::uint64_t count() const { return tensors::elementCount(m_shape); }
    const Side& reference() const { return m_reference; }
    const Side& candidate() const { return m_candidate; }

    /// The same values, with positions that refer to another shape of as many elements, such as a flat layer in rows.
    LayerPair reshaped(tensors::Shape shape) const;
    /// With the candidate, which is stored in `candidateShape`, transposed. Throws a Failure.
    LayerPair transposed(const tensors::Shape& candidateShape, const tensors::Axes& axes, Progress& progress) const;
    /// As the filter has it: read() then gives NaN for the pairs that are left out. Take this step last.
    LayerPair filtered(const ValueFilter& filter) const;

    /// Reads `count` pairs from number `first` on, in C order. Throws a Failure.
    void read(std::uint64_t first, std::size_t count, double* reference, double* candidate) const;
    /// Whether floats hold the values of both sides exactly, as reading them as floats requires.
    bool fitsFloat() const;
    void read(std::uint64_t first, std::size_t count, float* reference, float* candidate) const;
    /// Throws a Failure if either file has been rewritten.
    void checkUnchanged() const;
    /// The same, and also if a checksum is wrong.
    void verify(Progress& progress) const;

private:
    LayerPair(tensors::Shape shape, Side reference, Side candidate);

    tensors::Shape m_shape;
    Side m_reference;
    Side m_candidate;
    std::shared_ptr<const ValueFilter> m_filter;
};

/// One pair of values, and its number in the reference's C order (see tensors::positionOf).
struct Sample {
    std::uint64_t index = 0;
    double reference = 0;
    double candidate = 0;
};

Result<Sample> readSample(const LayerPair& pair, std::uint64_t index);

/// The ways to show a difference, with a the reference and b the candidate.
enum class DifferenceMode {
    Signed,   ///< b - a
    Absolute, ///< |b - a|
    Relative, ///< |b - a| / |a|, in percent; infinite where only a is zero
    PassFail  ///< 0 for a pass, 1 for an error
};

/// NaN where the verdict is Nan, and infinite where it is Inf.
double differenceOf(double reference, double candidate, DifferenceMode mode, const Tolerance& tolerance);

} // namespace assay::compare

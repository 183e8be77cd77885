// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/pairing/forms.h"

/// Judging from a few values of two layers whether they hold the same thing.
namespace assay::compare {

/// Enough to tell a correlation to about 0.03 at worst, and far better where it is near 1.
constexpr std::size_t sampleSize = 1024;

/// Indices of values, in C order.
using Places = std::vector<std::uint64_t>;

/// Up to `most` different places in a layer of `count` values, spread so evenly that any first few are a sample too.
Places samplePlaces(std::uint64_t count, std::size_t most = sampleSize);

/// A way to find, for a place in one layer, the place of the same value in another.
struct Reading {
    /// The places count through these lengths, and the other layer has them `strides` apart.
    tensors::Shape lengths;
    tensors::Shape strides;
    /// If the other layer must first be brought out of a form.
    std::optional<Form> form;

    Places translate(Places places) const;
};

/// Stored order first, then the transpositions that the shapes allow. None if the sizes differ.
std::vector<Reading> readingsOf(const tensors::Shape& shape, const tensors::Shape& other);
std::vector<Reading> readingsOf(const tensors::Shape& shape, const Form& other);

/// Reads the same lists of places from any number of layers, with one call for places that lie close together.
class Sampler {
public:
    explicit Sampler(const std::vector<Places>& lists);

    /// The values for each list. Nothing if the layer is unreadable, which the comparison reports. Throws if cancelled.
    std::optional<std::vector<std::vector<double>>> read(const tensors::Layer& layer, Progress& progress) const;

private:
    struct Stop {
        std::uint64_t place;
        std::size_t slot;
    };

    std::string readStops(const tensors::Bytes& bytes, std::size_t elementSize) const;

    std::vector<Stop> m_stops;
    std::vector<std::size_t> m_sizes;
};

/// A sample with its offset and gain taken out, so that codes resemble the values that they stand for.
/// NaN, infinities and masks count as 0.
struct Profile {
    /// Sums go over blocks of this many values.
    static constexpr std::size_t blockSize = 64;

    Profile() = default;
    Profile(std::vector<double> sample, tensors::ElementType type);

    /// Of length 1, or all zero if the sample is constant. Zeros fill the last block.
    std::vector<float> direction;
    std::size_t size = 0;
    double mean = 0;
    double spread = 0;
    /// The share of values that equal the least, as after a ReLU.
    double floored = 0;
};

/// The squared distance between two blocks.
float blockDistance(const float* a, const float* b);
/// 1 less the correlation of two samples of equal size. It is 0 for equal constants, and 1 for any other constant.
double distanceBetween(const Profile& a, const Profile& b);
/// Whether unrelated samples would come this close less than once in 100,000 times.
bool isBeyondChance(double distance, const Profile& sample);

/// The values of two layers at the same places, under the reading in which they agree best.
struct Overlay {
    /// An index into the readings. Of equally good ones it is the first.
    std::size_t reading = 0;
    std::vector<double> values;
    std::vector<double> otherValues;
    double distance = 1;
    bool beyondChance = false;
};

/// Nothing if there is no reading, or a layer is empty or unreadable.
std::optional<Overlay> bestOverlay(const tensors::Layer& layer, const tensors::Layer& other,
                                   const std::vector<Reading>& readings, Progress& progress);

} // namespace assay::compare

// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/pairing/sampling.h"

#include "core/compare/layout.h"
#include "core/compare/measuring/pieces.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numbers>
#include <numeric>

namespace assay::compare {

Places samplePlaces(std::uint64_t count, std::size_t most)
{
    // Steps of the golden ratio leave the smallest gaps, and one that shares no factor with the count never repeats.
    auto step = static_cast<std::uint64_t>(static_cast<double>(count) / std::numbers::phi);
    while (count > 0 && std::gcd(step, count) != 1) {
        ++step;
    }
    Places places(std::min<std::uint64_t>(count, most));
    std::uint64_t place = 0;
    for (std::uint64_t& each : places) {
        place = (place + step) % count;
        each = place;
    }
    return places;
}

Places Reading::translate(Places places) const
{
    for (std::uint64_t& place : places) {
        std::uint64_t index = 0;
        for (std::size_t axis = lengths.size(); axis-- > 0; place /= lengths[axis]) {
            index += place % lengths[axis] * strides[axis];
        }
        place = form ? form->storedIndex(index) : index;
    }
    return places;
}

std::vector<Reading> readingsOf(const tensors::Shape& shape, const tensors::Shape& other)
{
    const auto count = static_cast<std::int64_t>(tensors::elementCount(shape));
    if (count == 0 || tensors::elementCount(shape) != tensors::elementCount(other)) {
        return {};
    }
    std::vector<Reading> readings{{{count}, {1}}};
    for (const tensors::Axes& axes : possiblePermutations(shape, other)) {
        if (const auto before = shapeBeforePermuting(shape, other, axes)) {
            readings.push_back(
                {tensors::permuted(*before, axes), tensors::permuted(tensors::stridesOf(*before), axes)});
        }
    }
    return readings;
}

std::vector<Reading> readingsOf(const tensors::Shape& shape, const Form& other)
{
    std::vector<Reading> readings = readingsOf(shape, other.shape());
    for (Reading& reading : readings) {
        reading.form = other;
    }
    return readings;
}

Sampler::Sampler(const std::vector<Places>& lists)
{
    for (const Places& places : lists) {
        m_sizes.push_back(places.size());
        for (const std::uint64_t place : places) {
            m_stops.push_back({place, m_stops.size()});
        }
    }
    std::ranges::sort(m_stops, {}, &Stop::place);
}

std::string Sampler::readStops(const tensors::Bytes& bytes, std::size_t elementSize) const
{
    // A call costs as much as copying some ten thousand bytes, so a block with many stops is read whole. Other long
    // reads would be checksummed in stretches that the comparison cannot use.
    constexpr std::ptrdiff_t manyStops = 16;
    constexpr std::size_t shortRead = 4088;
    const auto room = std::make_unique_for_overwrite<char[]>(
        std::max<std::uint64_t>(shortRead, std::min<std::uint64_t>(bytes.size(), blockValues * elementSize)));
    char* const stretch = room.get();
    std::string picked(m_stops.size() * elementSize, '\0');
    for (auto stop = m_stops.begin(); stop != m_stops.end();) {
        const auto firstFrom = [&](std::uint64_t place) {
            return std::ranges::lower_bound(stop, m_stops.end(), place, {}, &Stop::place);
        };
        std::uint64_t start = stop->place / blockValues * blockValues;
        std::uint64_t limit = std::min(start + blockValues, bytes.size() / elementSize);
        if (firstFrom(limit) - stop < manyStops) {
            start = stop->place;
            limit = (firstFrom(start + shortRead / elementSize) - 1)->place + 1;
        }
        bytes.read(start * elementSize, stretch, (limit - start) * elementSize);
        for (const auto end = firstFrom(limit); stop != end; ++stop) {
            std::memcpy(&picked[stop->slot * elementSize], stretch + (stop->place - start) * elementSize, elementSize);
        }
    }
    return picked;
}

std::optional<std::vector<std::vector<double>>> Sampler::read(const tensors::Layer& layer, Progress& progress) const
{
    progress.stopIfCancelled();
    const std::size_t size = sizeOf(layer.type);
    const auto picked = guarded([&] { return readStops(*layer.open(progress), size); });
    if (!picked) {
        if (picked.error().kind != Error::Kind::Input) {
            throw Failure(picked.error());
        }
        return std::nullopt;
    }
    std::vector<std::vector<double>> lists;
    lists.reserve(m_sizes.size());
    const char* next = picked->data();
    for (const std::size_t count : m_sizes) {
        widen(layer.type, next, count, lists.emplace_back(count).data());
        next += count * size;
    }
    return lists;
}

Profile::Profile(std::vector<double> sample, tensors::ElementType type)
    : direction((sample.size() + blockSize - 1) / blockSize * blockSize), size(sample.size())
{
    // The mildest spelling of a mask is -10,000, with a score added.
    const double least = isFloating(type) ? -9000 : -HUGE_VAL;
    double largest = 0;
    for (double& value : sample) {
        value = value > least && value < HUGE_VAL ? value : 0;
        largest = std::max(largest, std::abs(value));
    }
    if (std::ranges::adjacent_find(sample, std::not_equal_to()) == sample.end()) {
        mean = sample.empty() ? 0 : sample[0];
        return;
    }
    // In units of the largest value, no square overflows.
    double sum = 0;
    for (double& value : sample) {
        value /= largest;
        sum += value;
    }
    const double centre = sum / static_cast<double>(size);
    double energy = 0;
    for (const double value : sample) {
        energy += (value - centre) * (value - centre);
    }
    const double gain = 1 / std::sqrt(energy);
    std::ranges::transform(sample, direction.begin(),
                           [&](double value) { return static_cast<float>((value - centre) * gain); });
    floored = static_cast<double>(std::ranges::count(sample, std::ranges::min(sample))) / static_cast<double>(size);
    mean = centre * largest;
    spread = std::sqrt(energy / static_cast<double>(size)) * largest;
}

float blockDistance(const float* a, const float* b)
{
    // Separate sums let the compiler use vectors without changing the result.
    constexpr std::size_t lanes = 4;
    std::array<float, lanes> sums{};
    for (std::size_t at = 0; at < Profile::blockSize; at += lanes) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            sums[lane] += (a[at + lane] - b[at + lane]) * (a[at + lane] - b[at + lane]);
        }
    }
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

double distanceBetween(const Profile& a, const Profile& b)
{
    if (a.spread == 0 || b.spread == 0) {
        return a.spread == b.spread && a.mean == b.mean ? 0 : 1;
    }
    double sum = 0;
    for (std::size_t at = 0; at < a.direction.size(); at += Profile::blockSize) {
        sum += blockDistance(&a.direction[at], &b.direction[at]);
    }
    return sum / 2;
}

bool isBeyondChance(double distance, const Profile& sample)
{
    // By Fisher's transformation, which makes a chance correlation normal with a variance of 1 / (n - 3).
    constexpr double deviations = 4.3;
    return sample.spread > 0 && sample.size > 3 &&
           1 - distance > std::tanh(deviations / std::sqrt(static_cast<double>(sample.size - 3)));
}

std::optional<Overlay> bestOverlay(const tensors::Layer& layer, const tensors::Layer& other,
                                   const std::vector<Reading>& readings, Progress& progress)
{
    if (readings.empty()) {
        return std::nullopt;
    }
    const Places places = samplePlaces(layer.count());
    std::vector<Places> lists(readings.size());
    std::ranges::transform(readings, lists.begin(), [&](const Reading& reading) { return reading.translate(places); });
    const auto own = Sampler({places}).read(layer, progress);
    const auto others = Sampler(lists).read(other, progress);
    if (!own || !others) {
        return std::nullopt;
    }
    const Profile profile(own->front(), layer.type);
    std::vector<double> distances(readings.size());
    std::ranges::transform(*others, distances.begin(),
                           [&](const auto& values) { return distanceBetween(profile, {values, other.type}); });
    const auto best = static_cast<std::size_t>(std::ranges::min_element(distances) - distances.begin());
    return Overlay{best, own->front(), (*others)[best], distances[best], isBeyondChance(distances[best], profile)};
}

} // namespace assay::compare

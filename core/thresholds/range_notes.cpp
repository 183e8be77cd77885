// SPDX-License-Identifier: GPL-3.0-only
#include "core/thresholds/range_notes.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

namespace assay::thresholds {
namespace {

/// Adds the versions that directly follow each place near `landmark` at which a clause can start or stop holding,
/// and some everyday ones that make better examples.
void addProbes(const Version& landmark, std::size_t longestRelease, std::vector<Version>& probes)
{
    const Natural zero;
    const Natural one = zero.next();
    const Version base = landmark.base();
    probes.insert(probes.end(), {landmark,
                                 landmark.withoutLocal(),
                                 base,
                                 {base.epoch, base.release, {}, {}, zero},
                                 {base.epoch, base.release, {{"rc", one}}},
                                 {base.epoch, base.release, landmark.pre, landmark.post, zero},
                                 {base.epoch, base.release, landmark.pre, zero, zero},
                                 {base.epoch, base.release, landmark.pre, one}});
    if (landmark.pre) {
        probes.push_back({base.epoch, base.release, {{landmark.pre->phase, landmark.pre->number.next()}}, {}, zero});
    }
    if (landmark.post) {
        probes.push_back({base.epoch, base.release, landmark.pre, landmark.post->next(), zero});
    }
    if (landmark.dev) {
        probes.push_back({base.epoch, base.release, landmark.pre, landmark.post, landmark.dev->next()});
    }
    for (const auto length : {base.release.size(), base.release.size() + 1, longestRelease + 1}) {
        Version later = base;
        later.release.resize(length);
        later.release.back() = later.release.back().next();
        probes.push_back(std::move(later));
    }
}

/// Versions in rising order, with at least one from each stretch over which no range changes its answer.
std::vector<Version> probesOf(const Table& table)
{
    std::vector<Version> landmarks{{.release = {Natural()}}};
    std::size_t longest = 1;
    for (const auto& range : table.ranges) {
        for (auto& landmark : range.specifier.landmarks()) {
            longest = std::max(longest, landmark.release.size());
            landmarks.push_back(std::move(landmark));
        }
    }
    std::vector<Version> probes;
    for (const auto& landmark : landmarks) {
        addProbes(landmark, longest, probes);
    }
    std::ranges::stable_sort(probes, std::less());
    return probes;
}

/// Keeps in `example` whichever of the two a person is more likely to meet.
void offerExample(const Version*& example, const Version& candidate)
{
    const auto oddness = [](const Version& v) {
        return std::tuple(v.isPreRelease(), v.dev || v.post || !v.local.empty(), v.release.size());
    };
    if (example == nullptr || oddness(candidate) < oddness(*example)) {
        example = &candidate;
    }
}

RangeNote gapNote(const Range& below, const Range& above, const Version& example)
{
    const std::string place = &below == &above ? fmt::format("inside \"{}\"", below.title())
                                               : fmt::format("between \"{}\" and \"{}\"", below.title(), above.title());
    const bool early = example.isPreRelease();
    return {early ? RangeNote::Kind::PreReleaseGap : RangeNote::Kind::Gap, example.text(),
            fmt::format("Gap {}: no range holds {} such as {}.", place, early ? "pre-releases" : "versions",
                        example.text())};
}

} // namespace

std::string_view RangeNote::kindName() const
{
    return std::array{"gap", "pre-release-gap", "overlap", "unused"}.at(std::size_t(kind));
}

std::vector<RangeNote> rangeNotes(const Table& table)
{
    const auto probes = probesOf(table);
    std::vector<RangeNote> notes;
    std::map<std::pair<const Range*, const Range*>, const Version*> overlaps;
    std::set<const Range*> used;
    const Range* previous = nullptr;
    const Version* inGap = nullptr;
    for (const auto& probe : probes) {
        const Range* first = table.rangeFor(probe);
        if (first == nullptr) {
            offerExample(inGap, probe);
            continue;
        }
        if (previous != nullptr && inGap != nullptr) {
            notes.push_back(gapNote(*previous, *first, *inGap));
        }
        inGap = nullptr;
        used.insert(previous = first);
        for (const auto& later : table.ranges) {
            const bool fallback = &later == &table.ranges.back() && later.specifier.holdsEverything();
            if (&later > first && !fallback && later.specifier.holds(probe)) {
                offerExample(overlaps[{first, &later}], probe);
            }
        }
    }
    for (const auto& [pair, example] : overlaps) {
        notes.push_back({RangeNote::Kind::Overlap, example->text(),
                         fmt::format(R"(Overlap: "{}" and "{}" both hold versions such as {}. The first one is used.)",
                                     pair.first->title(), pair.second->title(), example->text())});
    }
    for (const auto& range : table.ranges) {
        if (!used.contains(&range)) {
            notes.push_back({RangeNote::Kind::Unused, "",
                             fmt::format("The range \"{}\" is never used: it holds no version that an earlier range "
                                         "does not take.",
                                         range.title())});
        }
    }
    return notes;
}

std::vector<std::string> rangeWarnings(const Table& table)
{
    std::vector<std::string> warnings;
    for (const auto& note : rangeNotes(table)) {
        if (note.kind != RangeNote::Kind::PreReleaseGap) {
            warnings.push_back(table.name + ": " + note.message);
        }
    }
    return warnings;
}

} // namespace assay::thresholds

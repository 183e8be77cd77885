// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/pairing/sampling.h"

#include <map>

namespace assay::compare {

/// How alike a layer of the reference and one of the candidate are, in the layout that suits them best.
struct Link {
    std::size_t reference = 0;
    std::size_t candidate = 0;
    /// 1 less their correlation.
    double distance = 1;
    /// The distance, and more if the values are distributed differently. That tells a layer from its scaled copy, and
    /// past a fault from its neighbours.
    double cost = 1;
    bool beyondChance = false;
    /// Whether the values lie in the same order on both sides.
    bool asStored = true;
};

/// A sample of every layer of two dumps. The candidate's layers are sampled once for each layout that could make them
/// fit a layer of the reference.
class Likenesses {
public:
    /// `withForms` also tries the candidate's layers as padded or blocked ones. Throws a Failure if cancelled.
    Likenesses(const tensors::Dump& reference, const tensors::Dump& candidate, bool withForms, Progress& progress);

    /// For each layer of the reference, the links to those that resemble it most. The work is linear in the layers.
    std::vector<Link> shortlist(Progress& progress) const;
    /// Nothing if their shapes cannot be brought together, or one is unreadable.
    std::optional<Link> between(std::size_t reference, std::size_t candidate) const;

private:
    /// The layers of one dump that have one shape.
    struct Group {
        tensors::Shape shape;
        std::vector<std::size_t> layers;
        /// For the candidate: the ways in which they are sampled, each with the size of the layers that it is for.
        std::vector<std::pair<std::uint64_t, Reading>> readings;
        /// For the reference: by a group of the candidate, which of its readings apply.
        std::map<std::size_t, std::vector<std::size_t>> fitting;
    };

    struct Side {
        explicit Side(const tensors::Dump& dump);

        const std::vector<tensors::Layer>& layers;
        std::vector<Group> groups;
        std::vector<std::size_t> groupOf;
        /// For each layer, one for each reading. None if it was not sampled.
        std::vector<std::vector<Profile>> profiles;
    };

    void planReadings(bool withForms, Progress& progress);
    void addReadings(Group& group, std::size_t other, std::vector<Reading> readings);
    void takeSamples(Progress& progress);

    Side m_reference;
    Side m_candidate;
};

} // namespace assay::compare

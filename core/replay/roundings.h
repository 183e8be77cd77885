// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/replay/allowance.h"
#include "core/replay/cut_model.h"
#include "core/replay/grain.h"

namespace assay::replay {

/// One guess at how a device computes.
struct Arithmetic {
    enum class Weights { Floats, RoundedByChannel, RoundedByTensor, SomehowByChannel, SomehowByTensor };

    std::string_view name;
    double unit = singleUnit;
    Weights weights = Weights::Floats;
};

/// The finest comes first.
std::vector<Arithmetic> guessesAt(compare::Precision precision, bool modelIsQuantised);

/// How the layers at a model's cuts were rounded, and how else they might have been. Members throw a Failure.
class Roundings {
public:
    Roundings(const CutModel& cut, bool quantised, Progress& progress);

    Allowance allowanceOf(const Segment& segment, const tensors::Layer& expected, const Arithmetic& arithmetic) const;

    /// For one of several runs with jitter. Draw 0 has none.
    tensors::Layer parameterIn(int draw, const tensors::Layer& stored, const Parameter& parameter,
                               const Arithmetic& arithmetic) const;
    /// The noise of `hidden` roundings, which the dump does not show, is put in at the inputs too.
    tensors::Layer inputIn(int draw, const tensors::Layer& layer, unsigned hidden, const Arithmetic& arithmetic) const;

private:
    bool quantiserMayClip(const Segment& segment, const tensors::Layer& expected) const;

    const CutModel& m_cut;
    bool m_quantised;
    Progress& m_progress;
    std::unordered_map<std::string, Grain> m_grains;
};

} // namespace assay::replay

// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/inputs.h"

#include <algorithm>

namespace assay::compare {
namespace {

std::string secondRun(const tensors::Dump& dump)
{
    const auto other =
        std::ranges::find_if(dump.runs, [&](const auto& run) { return run.runner != dump.runs[0].runner; });
    return (other == dump.runs.end() ? dump.runs[1] : *other).name();
}

void narrowToRun(tensors::DumpPtr& dump, const std::string& run)
{
    if (dump && (dump->runs.size() > 1 || !run.empty())) {
        dump = std::make_shared<const tensors::Dump>(orThrow(selectRun(*dump, run)));
    }
}

} // namespace

Inputs swapped(Inputs inputs)
{
    std::swap(inputs.reference, inputs.candidate);
    for (InputDumps& input : inputs.pool) {
        std::swap(input.reference, input.candidate);
    }
    inputs.lacking = {};
    inputs.whileOpen = {};
    inputs.replay = {};
    inputs.models = {};
    return inputs;
}

Result<Inputs> chooseRuns(Inputs inputs, RunChoice& choice)
{
    return guarded([&] {
        if (inputs.reference == inputs.candidate && inputs.reference->runs.size() > 1 && choice.reference.empty() &&
            choice.candidate.empty()) {
            choice.candidate = secondRun(*inputs.candidate);
            inputs.notes.push_back(
                fmt::format("One file is both sides, so the candidate is its run {}.", choice.candidate));
        }
        const auto narrow = [&](auto& dumps) {
            narrowToRun(dumps.reference, choice.reference);
            narrowToRun(dumps.candidate, choice.candidate);
            narrowToRun(dumps.baseline, choice.baseline);
        };
        narrow(inputs);
        std::ranges::for_each(inputs.pool, narrow);
        return std::move(inputs);
    });
}

} // namespace assay::compare

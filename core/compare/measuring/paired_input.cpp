// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/measuring/paired_input.h"

#include "core/base/text.h"
#include "core/compare/pairing/one_form.h"

#include <unordered_map>

namespace assay::compare {
namespace {

/// For each layer of `listing`, the index of the layer of that name in `dump`.
std::vector<std::optional<std::size_t>> placesIn(const tensors::Dump& dump, const tensors::Dump& listing)
{
    std::unordered_map<std::string_view, std::size_t> byName;
    std::vector<std::optional<std::size_t>> places(listing.layers.size());
    for (std::size_t i = 0; &dump != &listing && i < dump.layers.size(); ++i) {
        byName.emplace(dump.layers[i].name, i);
    }
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (&dump == &listing) {
            places[i] = i;
        } else if (const auto found = byName.find(listing.layers[i].name); found != byName.end()) {
            places[i] = found->second;
        }
    }
    return places;
}

PairedInput carriedOver(const InputDumps& input, const Inputs& listings, const Matching& matching)
{
    PairedInput paired{input.reference, input.candidate, {}, placesIn(*input.reference, *listings.reference)};
    const auto partners = placesIn(*input.candidate, *listings.candidate);
    paired.matching.partners.resize(input.reference->layers.size());
    for (std::size_t i = 0; i < paired.places.size(); ++i) {
        if (Partner partner = matching.partners[i]; paired.places[i] && partner.layer) {
            partner.layer = partners[*partner.layer];
            paired.matching.partners[*paired.places[i]] = partner;
        }
    }
    return paired;
}

} // namespace

PairResult PairedInput::pairAt(std::size_t place) const
{
    if (!places[place]) {
        return {};
    }
    const tensors::Layer& own = reference->layers[*places[place]];
    const auto partner = matching.partners[*places[place]].layer;
    const tensors::Layer* other = partner ? &candidate->layers[*partner] : nullptr;
    PairResult pair{&own, other};
    if (!own.source || (other != nullptr && !other->source)) {
        pair.status = Status::Unreadable;
        pair.problem = own.source ? other->problem : own.problem;
    } else if (other != nullptr && own.count() != other->count()) {
        pair.status = Status::SizeMismatch;
        pair.problem = fmt::format("The reference has {} in the shape {}, and the candidate {} in {}.",
                                   counted(own.count(), "value"), tensors::formatShape(own.shape),
                                   counted(other->count(), "value"), tensors::formatShape(other->shape));
    } else if (other != nullptr) {
        pair.status = Status::Compared;
    }
    return pair;
}

std::vector<PairedInput> pairInputs(const Inputs& inputs, const Matching& matching)
{
    if (inputs.pool.empty()) {
        return {{inputs.reference, inputs.candidate, matching, placesIn(*inputs.reference, *inputs.reference)}};
    }
    std::vector<PairedInput> paired;
    paired.reserve(inputs.pool.size());
    for (const InputDumps& input : inputs.pool) {
        paired.push_back(carriedOver(input, inputs, matching));
    }
    return paired;
}

void convertInputs(Comparison& comparison, std::vector<PairedInput>& inputs, Progress& progress)
{
    Scales ofModel;
    for (const auto& model : {comparison.inputs.candidateModel, comparison.inputs.model}) {
        ofModel.merge(model ? scalesOf(*model) : Scales());
    }
    const FormOptions options{comparison.options.scales, ofModel, comparison.options.findLayouts};
    for (PairedInput& input : inputs) {
        PairedDumps dumps = bringToOneForm(input.reference, input.candidate, input.matching, options, progress);
        input.reference = comparison.measured.emplace_back(std::move(dumps.reference));
        input.candidate = comparison.measured.emplace_back(std::move(dumps.candidate));
        if (&input == &inputs.front()) {
            comparison.notes.insert(comparison.notes.end(), dumps.notes.begin(), dumps.notes.end());
        }
    }
}

} // namespace assay::compare

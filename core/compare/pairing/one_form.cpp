// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/pairing/one_form.h"

#include "core/compare/pairing/layer_slot.h"

#include <algorithm>

namespace assay::compare {
namespace {

/// The dump itself, unless one of its layers was converted.
tensors::DumpPtr withConversions(tensors::DumpPtr dump, std::vector<SlotPair>& pairs, LayerSlot SlotPair::* side)
{
    std::shared_ptr<tensors::Dump> copy;
    for (SlotPair& pair : pairs) {
        if (auto& [stored, converted] = pair.*side; converted) {
            copy = copy ? copy : std::make_shared<tensors::Dump>(*dump);
            copy->layers[stored - dump->layers.data()] = std::move(*converted);
        }
    }
    return copy ? copy : std::move(dump);
}

} // namespace

PairedDumps bringToOneForm(tensors::DumpPtr reference, tensors::DumpPtr candidate, const Matching& matching,
                           const FormOptions& options, Progress& progress)
{
    std::vector<SlotPair> pairs;
    for (std::size_t i = 0; i < reference->layers.size(); ++i) {
        if (const auto partner = matching.partners[i].layer) {
            const tensors::Layer& own = reference->layers[i];
            const tensors::Layer& other = candidate->layers[*partner];
            if (own.source && other.source &&
                (own.shape != other.shape || own.type != other.type || own.wholeNumbers != other.wholeNumbers)) {
                pairs.push_back({{&own}, {&other}});
            }
        }
    }
    PairedDumps paired;
    if (options.findLayouts) {
        undoForms(pairs, paired.notes, progress);
    }
    dequantiseCodes(pairs, options, paired.notes, progress);
    paired.reference = withConversions(std::move(reference), pairs, &SlotPair::reference);
    paired.candidate = withConversions(std::move(candidate), pairs, &SlotPair::candidate);
    return paired;
}

} // namespace assay::compare

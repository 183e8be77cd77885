// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/pairing/matching.h"

#include "core/base/text.h"
#include "core/compare/pairing/by_values.h"
#include "core/compare/pairing/decorations.h"
#include "core/compare/pairing/sampling.h"
#include "core/tensors/open_file.h"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace assay::compare {
namespace {

constexpr std::string_view dequantisedSuffix = "_DequantizeLinear_Output";
constexpr std::string_view codesSuffix = "_quantized";

/// The layers of one dump by name, and which of them are settled.
class NameIndex {
public:
    explicit NameIndex(const tensors::Dump& dump) : layers(dump.layers), settled(layers.size())
    {
        m_byName.reserve(layers.size());
        for (std::size_t i = 0; i < layers.size(); ++i) {
            m_byName.emplace(layers[i].name, i);
        }
    }

    std::optional<std::size_t> find(std::string_view name) const
    {
        const auto found = m_byName.find(name);
        return found != m_byName.end() ? std::optional(found->second) : std::nullopt;
    }

    /// The layers whose names agree with this one as file names.
    std::vector<std::size_t> alike(std::string_view name)
    {
        if (m_byFileName.empty()) {
            for (std::size_t i = 0; i < layers.size(); ++i) {
                for (std::string& form : fileNamesOf(layers[i].name)) {
                    m_byFileName[std::move(form)].push_back(i);
                }
            }
        }
        std::vector<std::size_t> found;
        for (const std::string& form : fileNamesOf(name)) {
            if (const auto entry = m_byFileName.find(form); entry != m_byFileName.end()) {
                found.insert(found.end(), entry->second.begin(), entry->second.end());
            }
        }
        std::ranges::sort(found);
        found.erase(std::unique(found.begin(), found.end()), found.end());
        return found;
    }

    std::vector<std::size_t> unsettledAlike(std::string_view name)
    {
        std::vector<std::size_t> found = alike(name);
        std::erase_if(found, [&](std::size_t i) { return settled[i]; });
        return found;
    }

    bool hasDequantised() const
    {
        return std::ranges::any_of(layers, [](const auto& layer) { return layer.name.ends_with(dequantisedSuffix); });
    }

    /// This dump's plain layer for the other's dequantised one, unless this dump has the dequantised one too.
    std::optional<std::size_t> plainPartner(std::string_view name)
    {
        if (!name.ends_with(dequantisedSuffix) || !alike(name).empty()) {
            return std::nullopt;
        }
        name.remove_suffix(dequantisedSuffix.size());
        const std::vector<std::size_t> similar = alike(name);
        return similar.size() == 1 ? similar[0] : find(name);
    }

    const std::vector<tensors::Layer>& layers;
    std::vector<bool> settled;

private:
    std::unordered_map<std::string_view, std::size_t> m_byName;
    std::unordered_map<std::string, std::vector<std::size_t>> m_byFileName;
};

/// For each name, the one layer that has it; nothing if several do.
using UniqueNames = std::unordered_map<std::string_view, std::optional<std::size_t>>;

UniqueNames uniqueNamesOf(const std::vector<std::string>& names)
{
    UniqueNames layers;
    layers.reserve(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (const auto [entry, added] = layers.emplace(names[i], i); !added) {
            entry->second.reset();
        }
    }
    return layers;
}

/// Whether each value of `layer` is that of `input`, held within one range.
bool isClampOf(const tensors::Layer& layer, const tensors::Layer& input, Progress& progress)
{
    const auto sample = bestOverlay(layer, input, {readingsOf(layer.shape, input.shape).at(0)}, progress);
    if (!sample) {
        return false;
    }
    const auto range = std::ranges::minmax(sample->values);
    return std::ranges::equal(sample->values, sample->otherValues, {}, {},
                              [&](double value) { return std::min(std::max(value, range.min), range.max); });
}

class Matcher {
public:
    Matcher(const tensors::Dump& reference, const tensors::Dump& candidate)
        : m_reference(reference), m_candidate(candidate)
    {
        m_matching.partners.resize(reference.layers.size());
    }

    /// A layer whose entry names no partner stays without one: to fall back on its name would hide a typing error.
    void byMap(const NameMap& map)
    {
        std::vector<std::string> notInReference;
        std::vector<std::string> notInCandidate;
        for (const auto& [name, entry] : map) {
            const auto layer = m_reference.find(name);
            const auto partner = m_candidate.find(entry.candidate);
            if (!layer) {
                notInReference.push_back(name);
                continue;
            }
            m_reference.settled[*layer] = true;
            if (partner) {
                settle(*layer, *partner, MatchedBy::Map);
            } else if (!entry.candidate.empty()) {
                notInCandidate.push_back(entry.candidate);
            }
        }
        note("The reference lacks {} of the map's first column: {}.", notInReference);
        note("The candidate lacks {} of the map's second column: {}.", notInCandidate);
    }

    void byDequantisedName()
    {
        // Two dumps of one quantised model mean the same by a plain name.
        if (m_reference.hasDequantised() && m_candidate.hasDequantised()) {
            byName();
        }
        for (std::size_t i = 0; i < m_candidate.layers.size(); ++i) {
            offer(m_reference.plainPartner(m_candidate.layers[i].name), i, MatchedBy::Dequantised);
        }
        for (std::size_t i = 0; i < m_reference.layers.size(); ++i) {
            offer(i, m_candidate.plainPartner(m_reference.layers[i].name), MatchedBy::Dequantised);
        }
    }

    void byName()
    {
        for (std::size_t i = 0; i < m_reference.layers.size(); ++i) {
            offer(i, m_candidate.find(m_reference.layers[i].name), MatchedBy::Name);
        }
    }

    void byFileName()
    {
        std::vector<std::string> ambiguous;
        for (std::size_t i = 0; i < m_reference.layers.size(); ++i) {
            if (m_reference.settled[i]) {
                continue;
            }
            const std::string& name = m_reference.layers[i].name;
            const auto found = m_candidate.unsettledAlike(name);
            if (found.size() == 1 && m_reference.unsettledAlike(m_candidate.layers[found[0]].name).size() == 1) {
                settle(i, found[0], MatchedBy::FileName);
            } else if (!found.empty()) {
                ambiguous.push_back(name);
            }
        }
        for (const std::string& name : ambiguous) {
            m_reference.settled[m_reference.find(name).value_or(0)] = true;
        }
        note("Left {} unpaired that could pair in more than one way: {}. A map settles it.", ambiguous);
    }

    /// The fewest decorations are taken off first. A name that two layers of a dump then share pairs neither.
    void byUndecoratedName(const tensors::Dump& reference, const tensors::Dump& candidate)
    {
        if (paired() == std::min(reference.layers.size(), candidate.layers.size())) {
            return;
        }
        const auto ownNames = undecoratedNames(reference);
        const auto otherNames = undecoratedNames(candidate);
        std::vector<UniqueNames> others(otherNames.size());
        std::ranges::transform(otherNames, others.begin(), uniqueNamesOf);
        for (const std::vector<std::string>& names : ownNames) {
            const UniqueNames own = uniqueNamesOf(names);
            for (const UniqueNames& other : others) {
                for (const auto& [name, layer] : own) {
                    if (const auto found = other.find(name); found != other.end() && !name.empty()) {
                        offer(layer, found->second, MatchedBy::Decorated);
                    }
                }
            }
        }
    }

    /// A quantiser folds a ReLU or a clip into the range of a layer's codes, which keep the name of the layer before
    /// it. They go to the next layer if that is such an activation, and has no partner of its own.
    void pastFoldedActivations(Progress& progress)
    {
        for (std::size_t i = 0; i + 1 < m_reference.layers.size(); ++i) {
            const Partner partner = m_matching.partners[i];
            if (partner.how != MatchedBy::Decorated || m_reference.settled[i + 1] ||
                m_reference.layers[i].shape != m_reference.layers[i + 1].shape) {
                continue;
            }
            const tensors::Layer& codes = m_candidate.layers[*partner.layer];
            if (codes.name.ends_with(codesSuffix) &&
                isClampOf(m_reference.layers[i + 1], m_reference.layers[i], progress)) {
                m_matching.partners[i] = {};
                settle(i + 1, *partner.layer, MatchedBy::Decorated);
            }
        }
    }

    void byValues(const tensors::Dump& reference, const tensors::Dump& candidate, const NameMap& map,
                  Progress& progress)
    {
        ValuePairs found = pairByValues(reference, candidate, m_matching.partners, map, progress);
        m_matching.partners = std::move(found.partners);
        m_candidate.settled.assign(candidate.layers.size(), false);
        for (const Partner& partner : m_matching.partners) {
            if (partner.layer) {
                m_candidate.settled[*partner.layer] = true;
            }
        }
        if (const auto count = std::ranges::count(m_matching.partners, MatchedBy::Values, &Partner::how); count > 0) {
            m_matching.notes.push_back(fmt::format("Paired {} by their values.", counted(count, "layer")));
        }
        std::vector<std::string> doubtful;
        for (std::size_t i = 0; i < reference.layers.size(); ++i) {
            if (m_matching.partners[i].doubtful) {
                doubtful.push_back(reference.layers[i].name);
            }
        }
        note("The partner is doubtful for {}: {}.", doubtful, "layer");
        std::vector<std::string> lookalikes(found.lookalikes.size());
        std::ranges::transform(found.lookalikes, lookalikes.begin(),
                               [&](std::size_t i) { return reference.layers[i].name; });
        note("Left {} unpaired whose nearest in the candidate fits far worse than later pairs do: {}.", lookalikes,
             "layer");
    }

    std::size_t paired() const { return std::ranges::count(m_candidate.settled, true); }

    void offer(std::optional<std::size_t> layer, std::optional<std::size_t> partner, MatchedBy how)
    {
        if (layer && partner && !m_reference.settled[*layer] && !m_candidate.settled[*partner]) {
            settle(*layer, *partner, how);
        }
    }

    Matching finish()
    {
        for (std::size_t i = 0; i < m_candidate.layers.size(); ++i) {
            if (!m_candidate.settled[i]) {
                m_matching.onlyInCandidate.push_back(i);
            }
        }
        return std::move(m_matching);
    }

private:
    void settle(std::size_t layer, std::size_t partner, MatchedBy how)
    {
        m_matching.partners[layer] = {partner, how};
        m_reference.settled[layer] = true;
        m_candidate.settled[partner] = true;
    }

    void note(fmt::format_string<std::string, std::string> sentence, std::vector<std::string> names,
              std::string_view thing = "name")
    {
        constexpr std::size_t mostNamed = 5;
        if (const std::size_t count = names.size(); count > 0) {
            names.resize(std::min(count, mostNamed));
            m_matching.notes.push_back(fmt::format(sentence, counted(count, thing),
                                                   join(names, ", ") + (count > mostNamed ? " and more" : "")));
        }
    }

    NameIndex m_reference;
    NameIndex m_candidate;
    Matching m_matching;
};

/// A file of one array that has no name of its own.
bool isLoneArray(const tensors::Dump& dump)
{
    return dump.layers.size() == 1 && dump.layers[0].name == tensors::stemOf(dump.path);
}

} // namespace

std::vector<std::string> fileNamesOf(std::string_view name)
{
    std::vector<std::string> forms{std::string(name)};
    if (name.ends_with(":0")) {
        forms.emplace_back(name.substr(0, name.size() - 2));
    }
    for (std::string& form : forms) {
        std::ranges::replace_if(form, [](char c) { return c == '/' || c == ':'; }, '_');
    }
    return forms;
}

std::string_view matchedByName(MatchedBy how)
{
    constexpr std::array<std::string_view, 8> names{"",          "map",        "dequantized", "name",
                                                    "file-name", "lone-array", "decorated",   "values"};
    return names.at(static_cast<std::size_t>(how));
}

Matching matchLayers(const tensors::Dump& reference, const tensors::Dump& candidate, const NameMap& map, MatchMode mode,
                     Progress& progress)
{
    const bool exact = mode == MatchMode::Exact;
    Matcher matcher(reference, candidate);
    matcher.byMap(map);
    if (!exact) {
        matcher.byDequantisedName();
    }
    matcher.byName();
    if (!exact) {
        matcher.byFileName();
        if (isLoneArray(reference) && isLoneArray(candidate)) {
            matcher.offer(0, 0, MatchedBy::LoneArray);
        }
        matcher.byUndecoratedName(reference, candidate);
        matcher.pastFoldedActivations(progress);
    }
    const bool tooFew = 2 * matcher.paired() < std::min(reference.layers.size(), candidate.layers.size());
    if (mode == MatchMode::Values || (mode == MatchMode::Auto && tooFew)) {
        matcher.byValues(reference, candidate, map, progress);
    }
    return matcher.finish();
}

void preferCodes(Matching& matching, const tensors::Dump& candidate, const graph::Graph& candidateModel)
{
    std::unordered_map<std::string_view, Partner*> byName;
    for (Partner& partner : matching.partners) {
        if (partner.how == MatchedBy::Name) {
            byName.emplace(candidate.layers[partner.layer.value()].name, &partner);
        }
    }
    std::unordered_map<std::string_view, Partner*> byCodes;
    for (const graph::Node& node : candidateModel.nodes) {
        if (const auto found = byName.find(node.input(0));
            node.op == "QuantizeLinear" && found != byName.end() &&
            node.outputs == std::vector{std::string(found->first).append(codesSuffix)}) {
            byCodes.emplace(node.outputs.front(), found->second);
        }
    }
    for (std::size_t& leftOver : matching.onlyInCandidate) {
        if (const auto found = byCodes.find(candidate.layers[leftOver].name); found != byCodes.end()) {
            leftOver = std::exchange(*found->second, {leftOver, MatchedBy::Decorated}).layer.value();
        }
    }
    std::ranges::sort(matching.onlyInCandidate);
}

} // namespace assay::compare

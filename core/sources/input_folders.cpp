// SPDX-License-Identifier: GPL-3.0-only
#include "core/sources/input_folders.h"

#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/tensors/open_file.h"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace assay::sources {
namespace {

struct NaturalOrder {
    bool operator()(const std::string& a, const std::string& b) const
    {
        return naturalLess(a, b) || (!naturalLess(b, a) && a < b);
    }
};

/// The entries of a folder by the input that they are named after. Notes or a picture may lie beside a dump.
using EntriesByInput = std::map<std::string, std::vector<fs::path>, NaturalOrder>;
using DumpsByInput = std::map<std::string, tensors::DumpPtr, NaturalOrder>;

EntriesByInput entriesOf(const fs::path& folder)
{
    EntriesByInput entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        const fs::path& path = entry->path();
        if (std::error_code ignored; !path.filename().string().starts_with('.')) {
            entries[entry->is_directory(ignored) ? path.filename().string() : tensors::stemOf(path)].push_back(path);
        }
        if (entries.size() > limits::dumpLayers) {
            throwFailure("{} has more than the limit of {} files.", folder.string(), limits::dumpLayers);
        }
    }
    if (error) {
        throw Failure({.cause = error.message(),
                       .file = folder.string(),
                       .advice = "To be pooled, each side must be a folder with one dump for each input."});
    }
    return entries;
}

/// Null if none of the entries is a dump. One that should be, by its ending, and is not is an error.
tl::expected<tensors::DumpPtr, tensors::OpenError> dumpAmong(const std::vector<fs::path>& entries,
                                                             const tensors::OpenOptions& options)
{
    tensors::DumpPtr found;
    for (const fs::path& path : entries) {
        Progress quiet;
        auto dump = tensors::openDump(path, options, quiet);
        if (std::error_code ignored;
            !dump && !dump.error().otherText && (tensors::hasKnownEnding(path) || fs::is_directory(path, ignored))) {
            return tl::unexpected(dump.error());
        }
        if (dump && found) {
            return tl::unexpected(tensors::OpenError{{fmt::format(
                "{} and {} are dumps of the same input. Keep one of them.", found->path.string(), path.string())}});
        }
        if (dump) {
            // A lone array is named after its file, which here names the input and not the layer.
            if (dump->layers.size() == 1 && dump->layers[0].name == tensors::stemOf(path)) {
                dump->layers[0].name = "output";
            }
            found = std::make_shared<const tensors::Dump>(std::move(*dump));
        }
    }
    return found;
}

tl::expected<DumpsByInput, tensors::OpenError> dumpsIn(const NamedDump& folder, Progress& progress)
{
    const EntriesByInput listed = entriesOf(folder.path);
    const std::vector<EntriesByInput::value_type> entries(listed.begin(), listed.end());
    progress.begin("Opening " + folder.path.filename().string(), entries.size());
    std::vector<tl::expected<tensors::DumpPtr, tensors::OpenError>> opened(entries.size());
    parallelFor(entries.size(), [&](std::size_t i) {
        progress.stopIfCancelled();
        opened[i] = dumpAmong(entries[i].second, folder.options);
        progress.advance();
    });
    DumpsByInput dumps;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (!opened[i]) {
            return tl::unexpected(opened[i].error());
        }
        if (*opened[i]) {
            dumps.emplace(entries[i].first, *opened[i]);
        }
    }
    return dumps;
}

/// The layers of the first input, then any that only later ones have.
tensors::DumpPtr listingOf(const std::vector<compare::InputDumps>& pool, tensors::DumpPtr compare::InputDumps::* side,
                           const fs::path& folder)
{
    const tensors::Dump& first = *(pool[0].*side);
    tensors::Dump listing = first;
    listing.path = folder;
    listing.format = fmt::format("{}, {}", first.format, counted(pool.size(), "input"));
    std::unordered_set<std::string_view> names;
    for (const compare::InputDumps& input : pool) {
        for (const tensors::Layer& layer : (input.*side)->layers) {
            if (names.insert(layer.name).second && &input != pool.data() && layer.run == 0) {
                listing.layers.push_back(layer);
            }
        }
    }
    return std::make_shared<const tensors::Dump>(std::move(listing));
}

/// The blocks of one network repeat their layers too, and may each have a file or a folder.
bool namesPartOfNetwork(const std::string& name)
{
    const std::string lower = lowerCase(name);
    return std::ranges::any_of(std::array{"layer", "block", "blk", "stage", "coder", "conv", "attn"},
                               [&](const char* word) { return contains(lower, word); });
}

} // namespace

bool looksLikeInputFolders(const DumpRequest& request, Progress& progress)
{
    constexpr std::size_t fewestLayers = 3;
    std::array<EntriesByInput, 2> sides;
    for (const Role role : {Reference, Candidate}) {
        auto entries = guarded([&] { return entriesOf(request.dumps[role].path); });
        sides[role] = std::move(entries).value_or(EntriesByInput());
    }
    std::array<tensors::DumpPtr, 2> first;
    int tried = 0;
    for (const auto& [name, entries] : sides[Reference]) {
        constexpr int mostTried = 8;
        progress.stopIfCancelled();
        if (!sides[Candidate].contains(name)) {
            continue;
        }
        if (namesPartOfNetwork(name) || ++tried > mostTried) {
            return false;
        }
        std::array<tensors::DumpPtr, 2> dumps;
        for (const Role role : {Reference, Candidate}) {
            dumps[role] = dumpAmong(sides[role].at(name), request.dumps[role].options).value_or(nullptr);
        }
        if (!dumps[Reference] || !dumps[Candidate]) {
            continue;
        }
        if (dumps[Reference]->layers.size() < fewestLayers) {
            return false;
        }
        if (first[Reference]) {
            return std::ranges::equal(first, dumps, [](const tensors::DumpPtr& a, const tensors::DumpPtr& b) {
                return std::ranges::equal(a->layers, b->layers, {}, &tensors::Layer::name, &tensors::Layer::name);
            });
        }
        first = dumps;
    }
    return false;
}

tl::expected<compare::Inputs, RequestError> openInputFolders(const DumpRequest& request, Progress& progress)
{
    std::array<DumpsByInput, 3> sides;
    for (const Role role : {Reference, Candidate, Baseline}) {
        if (role != Baseline || !request.dumps[role].path.empty()) {
            auto dumps = dumpsIn(request.dumps[role], progress);
            if (!dumps) {
                return tl::unexpected(RequestError{dumps.error(), role});
            }
            sides[role] = std::move(*dumps);
        }
    }
    compare::Inputs inputs;
    for (const auto& [name, reference] : sides[Reference]) {
        if (const auto candidate = sides[Candidate].extract(name)) {
            inputs.pool.push_back({name, reference, candidate.mapped(), sides[Baseline][name]});
        } else {
            inputs.lacking.push_back(name);
        }
    }
    if (inputs.pool.empty()) {
        throwFailure("{} and {} have no input in common. Give the two dumps of each input the same name.",
                     request.dumps[Reference].path.string(), request.dumps[Candidate].path.string());
    }
    if (!inputs.lacking.empty()) {
        inputs.notes.push_back(fmt::format("The candidate lacks {}, such as {}.",
                                           counted(inputs.lacking.size(), "input"), inputs.lacking[0]));
    }
    if (!sides[Candidate].empty()) {
        inputs.notes.push_back(fmt::format("The reference lacks {}, such as {}.",
                                           counted(sides[Candidate].size(), "input"), sides[Candidate].begin()->first));
    }
    inputs.reference = listingOf(inputs.pool, &compare::InputDumps::reference, request.dumps[Reference].path);
    inputs.candidate = listingOf(inputs.pool, &compare::InputDumps::candidate, request.dumps[Candidate].path);
    if (const fs::path& folder = request.dumps[Baseline].path; !folder.empty()) {
        for (const compare::InputDumps& input : inputs.pool) {
            if (!input.baseline) {
                throwFailure("The baseline {} has no dump for the input {}.", folder.string(), input.name);
            }
        }
        inputs.baseline = listingOf(inputs.pool, &compare::InputDumps::baseline, folder);
    }
    return inputs;
}

} // namespace assay::sources

// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/open_dump.h"

#include "core/base/text.h"
#include "core/tensors/formats/stored_array.h"
#include "core/tensors/open_file.h"

#include <algorithm>
#include <unordered_map>

namespace assay::tensors {
namespace {

void makeNamesUnique(Dump& dump)
{
    std::unordered_map<std::string, int> uses;
    std::size_t run = 0;
    for (Layer& layer : dump.layers) {
        if (std::exchange(run, layer.run) != layer.run) {
            uses = {};
        }
        if (layer.name.empty()) {
            layer.name = stemOf(dump.path);
        }
        for (int use = ++uses[layer.name]; use > 1; use = ++uses[layer.name]) {
            addNote(dump, "Some layers have the same name; the later ones got a number after it.");
            layer.name += fmt::format(" ({})", use);
        }
    }
}

tl::expected<Dump, OpenError> finished(Dump dump)
{
    if (dump.layers.empty()) {
        return tl::unexpected(OpenError{
            {std::string(trimmed(fmt::format("{} holds no arrays. {}", dump.path.string(), join(dump.notes, " "))))}});
    }
    if (std::ranges::none_of(dump.layers, [](const Layer& layer) { return bool(layer.source); })) {
        return tl::unexpected(OpenError{{dump.layers[0].problem}});
    }
    makeNamesUnique(dump);
    return dump;
}

} // namespace

tl::expected<Dump, OpenError> openDump(const fs::path& path, const OpenOptions& options, Progress& progress)
{
    try {
        progress.begin("Opening " + path.filename().string());
        std::error_code ignored;
        return (fs::is_directory(path, ignored) ? readFolder(path, options, progress)
                                                : readDump(fileBytes(path), path, options, progress))
            .and_then(finished);
    } catch (...) {
        return tl::unexpected(OpenError{currentError()});
    }
}

} // namespace assay::tensors

// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/tensors/containers/compression.h"
#include "core/tensors/formats/stored_array.h"
#include "core/tensors/open_file.h"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace assay::tensors {
namespace {

/// Hidden files and folders are left out, and links to folders are not followed.
std::vector<fs::path> filesBelow(const fs::path& folder, Progress& progress)
{
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        progress.stopIfCancelled();
        if (std::error_code ignored; entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (!entry->is_directory(ignored)) {
            files.push_back(entry->path());
        }
        if (files.size() > limits::dumpLayers) {
            throwFailure("{} has more than the limit of {} files.", folder.string(), limits::dumpLayers);
        }
    }
    if (error) {
        throwFailure("Cannot list all of {}: {}.", folder.string(), error.message());
    }
    std::ranges::sort(files, [](const fs::path& a, const fs::path& b) { return naturalLess(a.native(), b.native()); });
    return files;
}

tl::expected<Dump, OpenError> readFolderFile(const fs::path& path, const OpenOptions& options, Progress& progress)
{
    const auto bytes = guarded([&] { return fileBytes(path); });
    if (!bytes) {
        return tl::unexpected(OpenError{bytes.error()});
    }
    auto dump = readDump(*bytes, path, options, progress);
    if (dump && dump->runs.size() > 1) {
        dump = orThrow(selectRun(*dump, {}));
    }
    if (dump && dump->layers.size() == 1 && dump->layers[0].source && !compressionOf((*bytes)->head(16)).empty()) {
        // To keep thousands of files unpacked would take a temporary file for each.
        dump->layers[0].source = [file = *bytes, path, options](Progress& later) {
            file->checkUnchanged();
            const auto again = readDump(file, path, options, later);
            if (!again) {
                throw Failure(again.error());
            }
            return again->layers.at(0).open(later);
        };
    }
    return dump;
}

/// A lone array is called after its file. Another keeps its name, after its file's if a second file has that name too.
void nameAfterFiles(std::vector<Layer>& layers, const std::vector<std::string>& stems)
{
    std::unordered_map<std::string, int> uses;
    for (const Layer& layer : layers) {
        ++uses[layer.name];
    }
    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (layers[i].name.empty()) {
            layers[i].name = stems[i];
        } else if (uses[layers[i].name] > 1) {
            layers[i].name = stems[i] + '/' + layers[i].name;
        }
    }
}

} // namespace

tl::expected<Dump, OpenError> readFolder(const fs::path& path, const OpenOptions& options, Progress& progress)
{
    const std::vector<fs::path> files = filesBelow(path, progress);
    progress.begin("Opening " + path.filename().string(), files.size());
    std::vector<tl::expected<Dump, OpenError>> parts(files.size());
    parallelFor(files.size(), [&](std::size_t i) {
        progress.stopIfCancelled();
        parts[i] = readFolderFile(files[i], options, progress);
        progress.advance();
    });

    Dump dump{.path = path, .order = Order::None};
    std::vector<std::string> stems;
    std::set<std::string> formats;
    Skipped skipped;
    std::optional<OpenError> firstRaw;
    for (std::size_t i = 0; i < files.size(); ++i) {
        const fs::path relative = files[i].lexically_relative(path);
        auto& part = parts[i];
        if (part && !part->layers.empty()) {
            formats.insert(part->format);
            std::ranges::move(part->layers, std::back_inserter(dump.layers));
            std::ranges::for_each(part->notes, [&](const std::string& note) { addNote(dump, note); });
        } else if (!part && (hasKnownEnding(relative) || part.error().line > 0) && !part.error().otherText) {
            dump.layers.push_back({.problem = part.error().message()});
        } else {
            skipped.add(relative.string());
            firstRaw = firstRaw || part || !part.error().needsType ? firstRaw : part.error();
        }
        stems.resize(dump.layers.size(), (relative.parent_path() / stemOf(relative)).string());
    }
    if (firstRaw && formats.empty()) {
        return tl::unexpected(*firstRaw);
    }
    if (dump.layers.size() > limits::dumpLayers) {
        throwFailure("{} has more than the limit of {} layers.", path.string(), limits::dumpLayers);
    }
    nameAfterFiles(dump.layers, stems);
    skipped.report(dump, "file in no known format", "files in no known format");
    dump.format = "folder of " + join({formats.begin(), formats.end()}, ", ");
    return dump;
}

} // namespace assay::tensors

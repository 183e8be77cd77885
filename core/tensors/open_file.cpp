// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/open_file.h"

#include "core/base/text.h"
#include "core/tensors/containers/compression.h"
#include "core/tensors/damage.h"
#include "core/tensors/formats/format.h"
#include "core/tensors/views.h"

#include <algorithm>

namespace assay::tensors {
namespace {

bool endsAs(const fs::path& path, std::string_view endings)
{
    const std::string ending = lowerCase(path.extension().string());
    return !ending.empty() && std::ranges::count(split(endings, ' '), ending) > 0;
}

fs::path withoutCompression(const fs::path& path)
{
    return endsAs(path, ".gz .xz .zst .zstd .bz2") ? path.stem() : path.filename();
}

OpenError unknownFormat(const Input& input, const fs::path& path)
{
    const auto because = [&](std::string cause, std::string advice = {}) {
        return OpenError{{.cause = std::move(cause), .file = path.string(), .advice = std::move(advice)}};
    };
    if (input.bytes->size() == 0) {
        return because("it is empty");
    }
    if (input.head.starts_with("version https://git-lfs")) {
        return because("it is only a Git LFS pointer", "Run git lfs pull.");
    }
    if (endsAs(path, ".onnx")) {
        return because("it is a model, not a dump of a model's outputs");
    }
    if (looksLikeText(input)) {
        OpenError error = because("it is text, but neither numbers nor the results of Polygraphy");
        error.otherText = true;
        return error;
    }
    if (hasKnownEnding(path)) {
        return {damageError(fmt::format("it does not start as a {} file does, so it is damaged or of another kind",
                                        withoutCompression(path).extension().string()))
                    .in(path)};
    }
    OpenError error = because("it is in no known format", "If it holds raw values, give their type.");
    error.needsType = true;
    error.rawBytes = input.bytes->size();
    return error;
}

tl::expected<Dump, OpenError> readContent(const Input& input, const fs::path& path)
{
    const bool mayBeRaw = input.options.type && !hasKnownEnding(path);
    const bool namedRaw = endsAs(withoutCompression(path), ".bin .raw");
    for (const Format* format : knownFormats) {
        // Bytes near 50 are digits, and a few bytes can be a valid TensorProto by chance.
        const bool yieldsToRaw = mayBeRaw && namedRaw && (format == &tensorProtoFormat || format == &textFormat);
        if (yieldsToRaw || !format->recognises(input)) {
            continue;
        }
        auto dump = guarded([&] { return format->read(input); });
        // Raw values can happen to start like a format with a short signature.
        const bool shortSignature = format == &pickleFormat || format == &tensorProtoFormat || format == &textFormat;
        const bool usable = dump && std::ranges::any_of(dump->layers, [](const Layer& l) { return bool(l.source); });
        if (usable || !shortSignature || !(mayBeRaw || namedRaw)) {
            return orThrow(std::move(dump));
        }
        input.progress.stopIfCancelled();
    }
    if (mayBeRaw && (namedRaw || !looksLikeText(input))) {
        return readRaw(input);
    }
    return tl::unexpected(unknownFormat(input, path));
}

tl::expected<Dump, OpenError> readUnpacked(const BytesPtr& bytes, const fs::path& path, const OpenOptions& options,
                                           Progress& progress)
{
    const Input input(bytes, options, progress);
    const std::string_view compression = compressionOf(input.head);
    if (compression.empty()) {
        return readContent(input, path);
    }
    auto dump = readContent(Input(decompress(*bytes, progress), options, progress), path);
    if (dump) {
        dump->format += fmt::format(" in {}", compression);
    }
    return dump;
}

} // namespace

tl::expected<Dump, OpenError> readDump(const BytesPtr& bytes, const fs::path& path, const OpenOptions& options,
                                       Progress& progress)
{
    try {
        auto dump = readUnpacked(bytes, path, options, progress);
        if (!dump) {
            return dump;
        }
        dump->path = path;
        const auto shared = std::make_shared<const fs::path>(path);
        for (Layer& layer : dump->layers) {
            if (layer.source) {
                layer.source = namingFile(shared, std::move(layer.source));
            } else {
                layer.problem = Error{layer.problem}.in(path).message();
            }
        }
        return dump;
    } catch (const Failure& failure) {
        if (failure.error().kind != Error::Kind::Input) {
            throw;
        }
        const auto unchanged = guarded([&] { bytes->checkUnchanged(); });
        return tl::unexpected(OpenError{(unchanged ? failure.error() : unchanged.error()).in(path)});
    }
}

std::string stemOf(const fs::path& path)
{
    return withoutCompression(path).stem().string();
}

bool hasKnownEnding(const fs::path& path)
{
    return std::ranges::any_of(knownFormats, [name = withoutCompression(path)](const Format* format) {
        return endsAs(name, format->endings);
    });
}

} // namespace assay::tensors

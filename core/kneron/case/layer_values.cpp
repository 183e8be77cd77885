// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/case/layer_values.h"

#include "core/base/text.h"
#include "core/tensors/number_text.h"
#include "core/tensors/spool.h"
#include "core/tensors/views.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace assay::kneron {
namespace {

using tensors::BytesPtr;

template <typename Work>
auto readingFile(const fs::path& file, const Work& work)
{
    return orThrow(guarded(work), file);
}

/// Whether the last line has no line end, and fewer decimals than each of the two before it, which agree.
bool endsWithinANumber(const tensors::Bytes& text)
{
    const std::uint64_t length = std::min<std::uint64_t>(text.size(), 128);
    const std::string ending = text.read(text.size() - length, length);
    const auto lines = split(ending, '\n');
    const auto decimalsOf = [&](std::size_t fromEnd) {
        const std::string_view line = trimmed(lines[lines.size() - fromEnd]);
        return line.size() - std::min(line.find('.'), line.size());
    };
    return lines.size() >= 3 && !trimmed(lines.back()).empty() && decimalsOf(1) < decimalsOf(2) &&
           decimalsOf(2) == decimalsOf(3);
}

/// The numbers of a text file, each made a T by `convert`.
template <typename T, typename Convert>
BytesPtr readText(const fs::path& file, const tensors::Shape& shape, Progress& progress, Convert convert)
{
    return readingFile(file, [&]() -> BytesPtr {
        const BytesPtr text = tensors::fileBytes(file);
        const std::uint64_t wanted = tensors::elementCount(shape);
        // A shape can claim any size, but a number and its line end take two bytes.
        const std::uint64_t room = std::min(wanted, text->size() / 2 + 1);
        const auto values = std::make_shared<tensors::Spool>(room * sizeof(T));
        std::uint64_t count = 0;
        std::vector<T> block;
        orThrow(tensors::parseNumbers(text, progress, [&](std::span<const double> numbers) {
            if (count + numbers.size() <= room) {
                block.resize(numbers.size());
                std::ranges::transform(numbers, block.begin(), convert);
                values->write(count * sizeof(T), block.data(), block.size() * sizeof(T));
            }
            count += numbers.size();
        }));
        if (count != wanted) {
            throw Failure({.cause = fmt::format("it has {}, but the shape {} has {}", counted(count, "value"),
                                                tensors::formatShape(shape), counted(wanted, "value")),
                           .advice = count < wanted
                                         ? "The simulator may have stopped early, or the shape file is another model's."
                                         : "The shape file may be another model's."});
        }
        if (endsWithinANumber(*text)) {
            throw Failure({.cause = "it ends within its last number, so the simulator may have stopped early",
                           .advice = "If that number is whole, add a line end."});
        }
        return values;
    });
}

BytesPtr readBinaryCodes(const fs::path& file, const tensors::Shape& shape)
{
    return readingFile(file, [&] {
        const BytesPtr stored = tensors::fileBytes(file);
        const std::uint64_t count = tensors::elementCount(shape);
        const std::size_t width = stored->size() == count ? 1 : 2;
        if (stored->size() != count * width) {
            throwFailure("it has {}, but the shape {} has {} of one or two bytes each", counted(stored->size(), "byte"),
                         tensors::formatShape(shape), counted(count, "code"));
        }
        const auto widen = [width](std::uint64_t, std::size_t codes, const char* from, char* into) {
            for (std::size_t i = 0; i < codes; ++i) {
                // The high byte comes last, and has the sign.
                const std::int32_t high = static_cast<std::uint8_t>(from[(i + 1) * width - 1]);
                const std::int32_t withSign = high < 128 ? high : high - 256;
                const std::int32_t code =
                    width == 1 ? withSign : withSign * 256 + static_cast<std::uint8_t>(from[2 * i]);
                std::memcpy(into + i * sizeof code, &code, sizeof code);
            }
        };
        return tensors::convertedBytes(stored, width, sizeof(std::int32_t), widen);
    });
}

/// Each code passed through `convert(quantiser, code)`, which gives four bytes.
template <typename Convert>
BytesPtr convertedCodes(BytesPtr codes, const LayerInfo& layer, Convert convert)
{
    constexpr std::size_t size = sizeof(std::int32_t);
    const auto convertBlock = [layer, convert](std::uint64_t start, std::size_t count, const char* from, char* into) {
        forEachChannelStretch(layer.info, start, count, [&](std::size_t channel, std::size_t first, std::size_t end) {
            const Quantiser quantiser(*layer.quantisation, channel);
            for (std::size_t i = first; i < end; ++i) {
                std::int32_t code = 0;
                std::memcpy(&code, from + i * size, size);
                const auto converted = convert(quantiser, code);
                std::memcpy(into + i * size, &converted, size);
            }
        });
    };
    return tensors::convertedBytes(std::move(codes), size, size, convertBlock);
}

std::int32_t wholeCode(double number)
{
    const auto code = static_cast<std::int32_t>(std::abs(number) <= INT32_MAX ? number : 0);
    if (code != number) {
        throwFailure("it has {}, but codes are whole numbers", number);
    }
    return code;
}

tensors::Shape readHardwareShape(const fs::path& file, Progress& progress)
{
    const auto sizes = orThrow(tensors::readNumbers(file, progress));
    return readingFile(file, [&] {
        const auto isSize = [](double size) { return size >= 0 && size <= INT32_MAX && size == std::floor(size); };
        if (sizes.size() != 4 || !std::ranges::all_of(sizes, isSize)) {
            throwFailure("it must hold four whole numbers: C, W, H and N");
        }
        const tensors::Shape stored(sizes.begin(), sizes.end());
        tensors::Shape shape{stored[3], stored[0], stored[2], stored[1]};
        orThrow(tensors::checkShape(shape));
        return shape;
    });
}

const RunFolder* firstRunWith(const std::string& stem, DumpFile kind, const std::vector<RunPair>& runs)
{
    for (const RunPair& pair : runs) {
        for (const RunFolder* run : {&pair.reference, &pair.fixed}) {
            if (run->has(stem, kind)) {
                return run;
            }
        }
    }
    return nullptr;
}

} // namespace

std::optional<tensors::Shape> shapeFromDumps(const std::string& stem, const std::vector<RunPair>& runs,
                                             Progress& progress)
{
    if (const RunFolder* run = firstRunWith(stem, DumpFile::Size, runs)) {
        return readHardwareShape(run->file(stem, DumpFile::Size), progress);
    }
    for (const DumpFile kind : {DumpFile::Values, DumpFile::Codes}) {
        if (const RunFolder* run = firstRunWith(stem, kind, runs)) {
            const fs::path file = run->file(stem, kind);
            const auto count =
                readingFile(file, [&] { return tensors::countNumbers(tensors::fileBytes(file), progress); });
            return tensors::Shape{static_cast<std::int64_t>(count)};
        }
    }
    if (const RunFolder* run = firstRunWith(stem, DumpFile::BinaryCodes, runs)) {
        throwFailure("Nothing gives the shape of {}.", run->file(stem, DumpFile::BinaryCodes).string());
    }
    return std::nullopt;
}

BytesPtr readFloatValues(const LayerInfo& layer, const RunFolder& run, Progress& progress)
{
    return readText<float>(run.file(layer.stem, DumpFile::Values), *layer.info.shape, progress,
                           [](double number) { return static_cast<float>(number); });
}

BytesPtr readFixedValues(const LayerInfo& layer, const RunFolder& run, Progress& progress)
{
    if (run.has(layer.stem, DumpFile::Values)) {
        return readFloatValues(layer, run, progress);
    }
    if (!layer.quantisation) {
        throwFailure("{} is missing, and the codes beside it cannot be decoded without their radix (radix.json).",
                     run.file(layer.stem, DumpFile::Values).string());
    }
    return convertedCodes(readCodes(layer, run, progress), layer,
                          [](const Quantiser& quantiser, std::int32_t code) { return quantiser.value(code); });
}

BytesPtr readCodes(const LayerInfo& layer, const RunFolder& run, Progress& progress)
{
    BytesPtr codes;
    if (run.has(layer.stem, DumpFile::Codes)) {
        codes = readText<std::int32_t>(run.file(layer.stem, DumpFile::Codes), *layer.info.shape, progress,
                                       [](double number) { return wholeCode(number); });
    } else if (run.has(layer.stem, DumpFile::BinaryCodes)) {
        codes = readBinaryCodes(run.file(layer.stem, DumpFile::BinaryCodes), *layer.info.shape);
    }
    if (!codes || !layer.quantisation) {
        return codes;
    }
    return convertedCodes(std::move(codes), layer,
                          [](const Quantiser& quantiser, std::int32_t code) { return quantiser.withSign(code); });
}

} // namespace assay::kneron

// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/model/radix_file.h"

#include "core/base/text.h"
#include "core/kneron/model/json_values.h"

#include <nlohmann/json.hpp>

#include <bit>
#include <cmath>

namespace assay::kneron {
namespace {

constexpr std::string_view bitsKey = "output_datapath_bitwidth";
constexpr std::string_view radixKey = "output_datapath_radix";
constexpr std::string_view scaleKey = "output_scale";

/// The bit pattern of a float32, if a scale is stored as one: as an integer, or as four little-endian bytes.
/// Scales are of moderate size, so neither 2 nor [1, 1, 1, 1] can be meant as a pattern.
std::optional<float> patternOf(const Json& value)
{
    const auto isByte = [](const Json& item) { return item.is_number_unsigned() && item.get<std::uint64_t>() < 256; };
    std::uint64_t pattern = 0;
    if (value.is_array() && value.size() == 4 && std::all_of(value.begin(), value.end(), isByte)) {
        for (std::size_t byte = 0; byte < 4; ++byte) {
            pattern |= value[byte].get<std::uint64_t>() << (8 * byte);
        }
    } else if (value.is_number_integer()) {
        pattern = value.get<std::uint64_t>();
    }
    const auto number = std::bit_cast<float>(static_cast<std::uint32_t>(pattern));
    const bool moderate = std::abs(number) > 0x1p-40F && std::abs(number) < 0x1p40F;
    return moderate ? std::optional(number) : std::nullopt;
}

bool isList(const Json& value, std::string_view key)
{
    return value.is_array() && !(key == scaleKey && patternOf(value));
}

/// The value for each channel of each output. The new form has a list of lists; the old one a list, or one value.
std::vector<std::vector<const Json*>> channelValues(const Json& entry, std::string_view key)
{
    const auto items = [key](const Json& value) {
        std::vector<const Json*> found{&value};
        if (isList(value, key) && !value.empty()) {
            found.clear();
            for (const Json& item : value) {
                found.push_back(&item);
            }
        }
        return found;
    };
    const auto outer = items(requiredMember(entry, key, "it"));
    if (!isList(*outer.front(), key)) {
        return {outer};
    }
    std::vector<std::vector<const Json*>> outputs;
    outputs.reserve(outer.size());
    for (const Json* output : outer) {
        outputs.push_back(items(*output));
    }
    return outputs;
}

int boundedInteger(const Json& value, std::string_view key, int lowest, int highest)
{
    const std::int64_t number = integerOf(value, key);
    if (number < lowest || number > highest) {
        throwFailure("{} is {}, outside {} to {}", key, number, lowest, highest);
    }
    return static_cast<int>(number);
}

double scaleFrom(const Json& value)
{
    const auto pattern = patternOf(value);
    const double scale = pattern ? *pattern : numberOf(value).value_or(0);
    if (!std::isnormal(static_cast<float>(scale))) {
        throwFailure("{} must hold finite numbers other than 0", scaleKey);
    }
    return scale;
}

std::vector<Quantisation> parseEntry(const Json& entry)
{
    const auto radixes = channelValues(entry, radixKey);
    const auto scales = channelValues(entry, scaleKey);
    const Json& widths = requiredMember(entry, bitsKey, "it");
    std::vector<Quantisation> outputs(std::min(radixes.size(), scales.size()));
    for (std::size_t output = 0; output < outputs.size(); ++output) {
        const Json& width = widths.is_array() && output < widths.size() ? widths[output] : widths;
        outputs[output].bits = boundedInteger(width, bitsKey, 2, 32);
        for (const Json* radix : radixes[output]) {
            outputs[output].radix.push_back(boundedInteger(*radix, radixKey, -126, 127));
        }
        for (const Json* scale : scales[output]) {
            outputs[output].scale.push_back(scaleFrom(*scale));
        }
    }
    return outputs;
}

} // namespace

Result<RadixFile> RadixFile::read(const fs::path& path)
{
    return guarded([&] {
        const Json json = readJsonFile(path);
        RadixFile file;
        file.m_path = path;
        for (const auto& [node, entry] : json.items()) {
            if (member(entry, radixKey) || member(entry, scaleKey) || member(entry, bitsKey)) {
                file.m_nodes.emplace(node, guarded([&value = entry] { return parseEntry(value); }));
            }
        }
        if (file.m_nodes.empty()) {
            throw Failure({.cause = fmt::format("no entry has \"{}\", so it is not a radix file", radixKey),
                           .file = path.string()});
        }
        return file;
    });
}

Result<Quantisation> RadixFile::of(const TensorInfo& tensor) const
{
    const auto refuse = [&](const std::string& cause) {
        return fail("{} gives no radix for the node \"{}\": {}.", m_path.filename().string(), tensor.node, cause);
    };
    const auto node = m_nodes.find(tensor.node);
    if (node == m_nodes.end()) {
        return refuse("it has no such entry");
    }
    if (!node->second) {
        return refuse(node->second.error().cause);
    }
    if (tensor.output >= node->second->size()) {
        return refuse(fmt::format("the entry lacks output {}", tensor.output));
    }
    Quantisation found = (*node->second)[tensor.output];
    if (!tensor.shape) {
        return found;
    }
    const std::size_t channels = tensor.channels();
    if (!found.fits(channels)) {
        return refuse(fmt::format("the entry has {} and {}, but the tensor has {}",
                                  counted(found.radix.size(), "radix", "radixes"), counted(found.scale.size(), "scale"),
                                  counted(channels, "channel")));
    }
    if (channels > 0) {
        found.radix.resize(channels, found.radix.front());
        found.scale.resize(channels, found.scale.front());
    }
    return found;
}

} // namespace assay::kneron

// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/pairing/scales.h"

#include "core/base/csv.h"
#include "core/base/encoding.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/graph/graph.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace assay::compare {
namespace {

constexpr int scalesVersion = 1;

void addScale(Scales& scales, const std::string& name, tensors::CodeScale scale, int line = 0)
{
    const auto refuse = [&](std::string_view cause) {
        throw Failure({.cause = fmt::format("'{}' {}", name, cause), .line = line});
    };
    if (scale.zeroPoints.size() <= 1) {
        scale.zeroPoints.resize(scale.scales.size(), scale.zeroPoints.empty() ? 0 : scale.zeroPoints[0]);
    }
    if (scale.scales.empty() ||
        !std::ranges::all_of(scale.scales, [](double s) { return s > 0 && std::isfinite(s); })) {
        refuse("needs a scale that is a number above 0");
    }
    if (scale.zeroPoints.size() != scale.scales.size() ||
        !std::ranges::all_of(scale.zeroPoints, [](double z) { return std::isfinite(z); })) {
        refuse("needs a number as the zero point of each scale");
    }
    if (const auto [found, added] = scales.emplace(name, scale); !added && found->second != scale) {
        refuse("has two different scales");
    }
}

/// "Zero Point", "zero_point" and "zeroPoint" are one word.
std::string keyWordOf(std::string_view text)
{
    std::string word = lowerCase(text);
    std::erase_if(word, [](char c) { return c < 'a' || c > 'z'; });
    return word;
}

bool namesScale(std::string_view text)
{
    return keyWordOf(text) == "scale" || keyWordOf(text) == "scales";
}

bool namesZeroPoint(std::string_view text)
{
    return keyWordOf(text).starts_with("zero") || keyWordOf(text) == "zp";
}

std::vector<double> numbersIn(const Json& value)
{
    std::vector<double> numbers(value.is_array() ? value.size() : 1, NAN);
    if (!value.is_object()) {
        std::transform(value.begin(), value.end(), numbers.begin(),
                       [](const Json& item) { return numberOf(item).value_or(NAN); });
    }
    return numbers;
}

tensors::CodeScale scaleOfJson(const std::string& name, const Json& entry)
{
    if (!entry.is_object()) {
        const std::vector<double> numbers = numbersIn(entry);
        return numbers.empty() || numbers.size() > 2
                   ? tensors::CodeScale()
                   : tensors::CodeScale{{numbers[0]}, {numbers.begin() + 1, numbers.end()}};
    }
    tensors::CodeScale scale{.axis = 1};
    for (const auto& item : entry.items()) {
        if (namesScale(item.key())) {
            scale.scales = numbersIn(item.value());
        } else if (namesZeroPoint(item.key())) {
            scale.zeroPoints = numbersIn(item.value());
        } else if (keyWordOf(item.key()) == "axis" && item.value().is_number_integer()) {
            scale.axis = item.value().get<int>();
        } else if (keyWordOf(item.key()) == "offset") {
            throwFailure("'{}' has an offset, whose sign differs between tools; give its zero_point", name);
        }
    }
    return scale;
}

Scales scalesOfJson(const Json& root)
{
    const bool wrapped = root.contains("version") && root.contains("scales") && root["scales"].is_object();
    // A later format may have any shape.
    if ((wrapped || root.value("version", Json()).is_number_integer()) && numberOf(root["version"]) != scalesVersion) {
        throwFailure("it is of format version {}, and this Assay reads version {}", root["version"].dump(),
                     scalesVersion);
    }
    Scales scales;
    for (const auto& item : (wrapped ? root["scales"] : root).items()) {
        addScale(scales, item.key(), scaleOfJson(item.key(), item.value()));
    }
    return scales;
}

struct ScaleColumns {
    std::size_t name = 0;
    std::size_t scale = 1;
    std::size_t zeroPoint = 2;
    /// A row with more has a decimal comma.
    std::size_t count = 3;
};

std::optional<ScaleColumns> scaleHeadingOf(const CsvRow& row)
{
    const auto columnThat = [&](const auto& test) {
        return static_cast<std::size_t>(std::ranges::find_if(row.cells, test) - row.cells.begin());
    };
    const std::size_t scale = columnThat(namesScale);
    const std::size_t name = columnThat([](const std::string& cell) {
        return std::ranges::count(split("name,layer,tensor,layername,tensorname", ','), keyWordOf(cell)) > 0;
    });
    if (std::max(name, scale) == row.cells.size()) {
        return std::nullopt;
    }
    if (columnThat([](const std::string& cell) { return keyWordOf(cell) == "offset"; }) < row.cells.size()) {
        throw Failure({.cause = "the sign of an offset differs between tools",
                       .line = row.line,
                       .advice = "Give each zero_point."});
    }
    return ScaleColumns{name, scale, columnThat(namesZeroPoint), row.cells.size()};
}

Scales scalesOfColumns(std::string_view text)
{
    CsvTable table = orThrow(parseCsv(text));
    std::erase_if(table.rows, [](const CsvRow& row) { return row.cells[0].starts_with('#'); });
    const auto heading =
        std::ranges::find_if(table.rows, [](const CsvRow& row) { return scaleHeadingOf(row).has_value(); });
    const ScaleColumns columns =
        heading == table.rows.end() ? ScaleColumns() : scaleHeadingOf(*heading).value_or(ScaleColumns());
    Scales scales;
    // What stands above a heading is a title.
    for (auto row = heading == table.rows.end() ? table.rows.begin() : heading; row != table.rows.end(); ++row) {
        if (scaleHeadingOf(*row)) {
            continue;
        }
        row->cells.resize(std::max(row->cells.size(), columns.count + 1));
        if (!row->cells[columns.count].empty()) {
            throw Failure({.cause = "it has more cells than there are columns",
                           .line = row->line,
                           .advice = "Write a name, a scale with a decimal point, and a zero point."});
        }
        const auto numberIn = [&](std::size_t column) {
            std::string cell = row->cells[column];
            std::ranges::replace(cell, ',', '.');
            return cell.empty() ? 0 : parseNumber(cell).value_or(NAN);
        };
        addScale(scales, row->cells[columns.name], {{numberIn(columns.scale)}, {numberIn(columns.zeroPoint)}},
                 row->line);
    }
    return scales;
}

/// From a node's input at `position` and the next, if they are constants.
std::optional<tensors::CodeScale> scaleOfInputs(const graph::Graph& model, const graph::Node& node,
                                                std::size_t position)
{
    const std::vector<float>& scales = model.value(node.input(position)).floats;
    const graph::Integers zeros = node.input(position + 1).empty() ? graph::Integers(scales.size())
                                                                   : model.value(node.input(position + 1)).integers;
    if (scales.empty() || zeros.size() != scales.size() || node.integer("block_size", 0) != 0) {
        return std::nullopt;
    }
    return tensors::CodeScale{
        {scales.begin(), scales.end()}, {zeros.begin(), zeros.end()}, static_cast<int>(node.integer("axis", 1))};
}

/// Where an operator that makes codes takes their scale. The zero point comes next.
std::optional<std::size_t> outputScaleInput(const graph::Node& node)
{
    static const std::map<std::string_view, std::size_t> positions{{"QLinearConcat", 0},
                                                                   {"QLinearConv", 6},
                                                                   {"QLinearMatMul", 6},
                                                                   {"QLinearAdd", 6},
                                                                   {"QLinearMul", 6},
                                                                   {"QGemm", 7},
                                                                   {"QLinearSigmoid", 3},
                                                                   {"QLinearLeakyRelu", 3},
                                                                   {"QLinearSoftmax", 3},
                                                                   {"QLinearAveragePool", 3},
                                                                   {"QLinearGlobalAveragePool", 3}};
    const auto found = positions.find(node.op);
    return found != positions.end() ? std::optional(found->second) : std::nullopt;
}

} // namespace

Result<Scales> parseScales(std::string_view text)
{
    return guarded([&] {
        Scales scales = trimmed(text).starts_with('{') ? scalesOfJson(orThrow(parseJsonWithUniqueKeys(text)))
                                                       : scalesOfColumns(text);
        if (scales.empty()) {
            throwFailure("it holds no scale");
        }
        return scales;
    });
}

Result<Scales> readScales(const fs::path& path)
{
    return readTextFile(path).and_then(parseScales).map_error([&](const Error& error) { return error.in(path); });
}

Scales scalesOf(const graph::Graph& model)
{
    const auto keepsCodes =
        split("MaxPool Reshape Flatten Squeeze Unsqueeze Transpose Identity Slice Gather Split", ' ');
    Scales scales;
    std::set<std::string_view> codes;
    for (const graph::Node& node : model.nodes) {
        const bool converts = node.op == "QuantizeLinear" || node.op == "DequantizeLinear";
        const auto position = converts ? 1 : outputScaleInput(node);
        std::optional<tensors::CodeScale> scale = position ? scaleOfInputs(model, node, *position) : std::nullopt;
        if (codes.contains(node.input(0)) && std::ranges::count(keepsCodes, node.op) > 0) {
            scale = scales.at(node.input(0));
        }
        if (!scale) {
            continue;
        }
        if (converts) {
            scales.emplace(node.input(0), *scale);
        }
        for (const std::string& output : node.outputs) {
            scales.emplace(output, *scale);
            if (node.op != "DequantizeLinear" && scale->scales.size() == 1) {
                codes.insert(output);
            }
        }
    }
    return scales;
}

} // namespace assay::compare

// SPDX-License-Identifier: GPL-3.0-only
#include "core/thresholds/table_file.h"

#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/base/resource.h"
#include "core/base/text.h"
#include "core/thresholds/log_formats.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace assay::thresholds {
namespace {

constexpr int formatVersion = 1;

/// Reads the fields of one JSON object, and says where the object is when one of them is wrong.
class Fields {
public:
    Fields(const Json& object, std::string place) : m_object(object), m_place(std::move(place))
    {
        if (!object.is_object()) {
            refuse("it must be an object in braces.");
        }
    }

    const std::string& place() const { return m_place; }
    [[noreturn]] void refuse(std::string_view cause) const { throwFailure("{}: {}", m_place, cause); }

    const Json* find(const std::string& name)
    {
        m_known.push_back(name);
        for (auto field = m_object.begin(); field != m_object.end(); ++field) {
            if (equalsIgnoringCase(trimmed(field.key()), name) && !field->is_null()) {
                return &*field;
            }
        }
        return nullptr;
    }

    std::string text(const std::string& name)
    {
        const Json* value = find(name);
        return value != nullptr ? textOf(*value, name) : "";
    }

    /// A list of texts; one text alone counts as a list.
    std::vector<std::string> texts(const std::string& name)
    {
        std::vector<std::string> parts;
        if (const Json* value = find(name); value != nullptr && !value->is_array()) {
            parts.push_back(textOf(*value, name));
        } else if (value != nullptr) {
            for (const auto& item : *value) {
                parts.push_back(textOf(item, name));
            }
        }
        return parts;
    }

    std::optional<double> number(const std::string& name)
    {
        const Json* value = find(name);
        const auto number = value != nullptr ? numberOf(*value) : std::nullopt;
        if (value != nullptr && !(number && std::isfinite(*number))) {
            refuse(fmt::format("\"{}\" must be a number, such as 0.25.", name));
        }
        return number;
    }

    /// `least` if the field is absent.
    int count(const std::string& name, int least)
    {
        const double value = number(name).value_or(least);
        if (value < least || value > 1e9 || value != std::floor(value)) {
            refuse(fmt::format("\"{}\" must be a whole number, {} or more.", name, least));
        }
        return int(value);
    }

    const Json& list(const std::string& name)
    {
        const Json* value = find(name);
        if (value == nullptr || !value->is_array() || value->empty()) {
            refuse(fmt::format("it needs \"{}\", a list with at least one item.", name));
        }
        return *value;
    }

    void warnOfTheRest(std::vector<std::string>& warnings) const
    {
        for (auto field = m_object.begin(); field != m_object.end(); ++field) {
            const auto name = lowerCase(trimmed(field.key()));
            if (std::ranges::find(m_known, name) == m_known.end() && name != "comment") {
                warnings.push_back(fmt::format(R"({}: the field "{}" is ignored. The nearest known one is "{}".)",
                                               m_place, field.key(), nearestName(name, m_known)));
            }
        }
    }

private:
    std::string textOf(const Json& value, const std::string& name) const
    {
        if (!value.is_string() && !value.is_number()) {
            refuse(fmt::format("\"{}\" must hold text.", name));
        }
        return value.is_string() ? std::string(trimmed(value.get_ref<const std::string&>())) : value.dump();
    }

    const Json& m_object;
    std::string m_place;
    std::vector<std::string> m_known;
};

std::string directionName(Comparison comparison)
{
    return higherIsBetter(comparison) ? "higher_is_better" : "lower_is_better";
}

std::optional<Comparison> readComparison(Fields& fields)
{
    const auto sign = fields.text("passes_if");
    auto direction = lowerCase(fields.text("direction"));
    std::ranges::replace_if(direction, [](char c) { return c == ' ' || c == '-'; }, '_');
    auto comparison = comparisonOf(sign);
    if (!sign.empty() && !comparison) {
        fields.refuse(fmt::format(R"("passes_if" is "{}", but must be >, >=, < or <=.)", sign));
    }
    if (direction.empty()) {
        return comparison;
    }
    if (direction != "higher_is_better" && direction != "lower_is_better") {
        fields.refuse("\"direction\" must be higher_is_better or lower_is_better.");
    }
    if (comparison && directionName(*comparison) != direction) {
        fields.refuse(fmt::format(R"("direction" is {}, but "passes_if" is {}. Correct one.)", direction, sign));
    }
    return comparison.value_or(direction == "higher_is_better" ? Comparison::AtLeast : Comparison::AtMost);
}

Entry readEntry(Fields& fields, const Table& table)
{
    const auto threshold = fields.number("threshold");
    if (!threshold) {
        fields.refuse("it needs a \"threshold\".");
    }
    Entry entry{fields.texts("key"), *threshold, readComparison(fields).value_or(table.passesIf), fields.text("unit")};
    if (entry.key.size() != table.keyNames.size()) {
        fields.refuse(fmt::format(R"(its "key" has {}, but the table's "keys" names {}.)",
                                  counted(entry.key.size(), "part"), table.keyNames.size()));
    }
    if (entry.unit.empty()) {
        entry.unit = table.unit;
    }
    return entry;
}

Range readRange(Fields& fields, const Table& table, std::vector<std::string>& warnings)
{
    if (fields.find("specifier") == nullptr) {
        fields.refuse(R"(it needs a "specifier", such as ">=2.0,<2.4", or "" for any version.)");
    }
    const auto specifier = Specifier::parse(fields.text("specifier"));
    if (!specifier) {
        fields.refuse("its specifier is not valid. " + specifier.error().message());
    }
    Range range{*specifier, {}};
    if (fields.find("entries") == nullptr && fields.find("threshold") != nullptr) {
        range.entries.push_back(readEntry(fields, table));
        return range;
    }
    std::set<std::string> keys;
    for (const auto& item : fields.list("entries")) {
        Fields entry(item, fmt::format("{}, entry {}", fields.place(), range.entries.size() + 1));
        range.entries.push_back(readEntry(entry, table));
        if (const auto key = keyText(range.entries.back().key); !keys.insert(lowerCase(key)).second) {
            entry.refuse(fmt::format("an earlier entry has the same key \"{}\". Remove one.", key));
        }
        entry.warnOfTheRest(warnings);
    }
    return range;
}

Table readTable(const Json& object, std::size_t position, std::vector<std::string>& warnings)
{
    Table table{.name = Fields(object, fmt::format("table {}", position)).text("name")};
    if (table.name.empty()) {
        throwFailure("table {}: it needs a \"name\".", position);
    }
    Fields fields(object, "table " + table.name);
    fields.find("name");
    const auto comparison = readComparison(fields);
    if (!comparison) {
        fields.refuse(R"(it needs "passes_if" (>, >=, < or <=) or "direction".)");
    }
    table.passesIf = *comparison;
    table.framework = fields.text("framework");
    table.metric = fields.text("metric");
    table.unit = fields.text("unit");
    table.description = fields.text("description");
    table.toleratedFailures = fields.count("tolerated_failures", 0);
    table.nodes = fields.count("nodes", 1);
    table.sanityMinimum = fields.number("sanity_minimum");
    table.keyNames = fields.texts("keys");
    table.logFormat = lowerCase(fields.text("log_format"));
    if (const auto known = logFormats(); !table.logFormat.empty() && std::ranges::count(known, table.logFormat) == 0) {
        fields.refuse(fmt::format("\"log_format\" must be one of {}.", join(known, ", ")));
    }
    if (fields.list("ranges").size() > limits::tableRanges) {
        fields.refuse(fmt::format("it has more than the limit of {} ranges.", limits::tableRanges));
    }
    for (const auto& item : fields.list("ranges")) {
        Fields range(item, fmt::format("{}, range {}", fields.place(), table.ranges.size() + 1));
        table.ranges.push_back(readRange(range, table, warnings));
        range.warnOfTheRest(warnings);
    }
    fields.warnOfTheRest(warnings);
    return table;
}

TableFile readRoot(const Json& root)
{
    Fields fields(root, "the top level");
    if (const int version = fields.count("format_version", 1); version > formatVersion) {
        throwFailure("it has format version {}, and this Assay reads up to {}. Update Assay.", version, formatVersion);
    }
    std::vector<std::string> credit{fields.text("source"), fields.text("date"), fields.text("licence")};
    std::erase(credit, "");
    TableFile file;
    std::set<std::string> names;
    for (const auto& item : fields.list("tables")) {
        Table& table = file.tables.emplace_back(readTable(item, file.tables.size() + 1, file.warnings));
        table.credit = join(credit, ", ");
        if (!names.insert(lowerCase(table.name)).second) {
            throwFailure("two tables are named {}. Rename one.", table.name);
        }
    }
    return file;
}

} // namespace

Result<TableFile> parseTables(std::string_view text)
{
    return guarded([&] { return readRoot(orThrow(parseJsonWithUniqueKeys(text))); });
}

Result<TableFile> readTables(const fs::path& path)
{
    const auto text = readTextFile(path);
    if (!text) {
        return fail(text.error());
    }
    auto file = parseTables(*text);
    if (!file) {
        return fail(file.error().in(path));
    }
    for (auto& warning : file->warnings) {
        warning.insert(0, path.string() + ": ");
    }
    return file;
}

std::vector<Table> builtInTables()
{
    auto tables = orThrow(parseTables(resource("thresholds/aws_deep_learning_containers.json"))).tables;
    for (auto& table : tables) {
        table.builtIn = true;
    }
    return tables;
}

bool holdsTables(const fs::path& path)
{
    const auto text = readTextFile(path).value_or("");
    return trimmed(text).starts_with('{') && contains(lowerCase(text), "\"tables\"");
}

Result<TableFile> loadTables(const std::vector<fs::path>& paths)
{
    TableFile all;
    std::set<std::string> names;
    const auto add = [&](std::vector<Table> tables) {
        for (auto& table : tables) {
            if (names.insert(lowerCase(table.name)).second) {
                all.tables.push_back(std::move(table));
            } else if (!table.builtIn) {
                all.warnings.push_back(fmt::format("Two files have a table {}. The first is used.", table.name));
            }
        }
    };
    for (const auto& path : paths) {
        auto file = readTables(path);
        if (!file) {
            return file;
        }
        add(std::move(file->tables));
        all.warnings.insert(all.warnings.end(), file->warnings.begin(), file->warnings.end());
    }
    add(builtInTables());
    return all;
}

Json toJson(const Range& range, const Table& table)
{
    Json entries = Json::array();
    for (const auto& entry : range.entries) {
        Json& item = entries.emplace_back(Json{{"key", entry.key}, {"threshold", entry.threshold}});
        if (entry.passesIf != table.passesIf) {
            item["passes_if"] = signOf(entry.passesIf);
        }
        if (entry.unit != table.unit) {
            item["unit"] = entry.unit;
        }
    }
    return {{"specifier", range.specifier.text()}, {"entries", std::move(entries)}};
}

Json toJson(const Table& table)
{
    Json json{{"name", table.name},
              {"framework", table.framework},
              {"metric", table.metric},
              {"unit", table.unit},
              {"direction", directionName(table.passesIf)},
              {"passes_if", signOf(table.passesIf)},
              {"tolerated_failures", table.toleratedFailures},
              {"keys", table.keyNames}};
    if (!table.description.empty()) {
        json["description"] = table.description;
    }
    if (table.nodes != 1) {
        json["nodes"] = table.nodes;
    }
    if (table.sanityMinimum) {
        json["sanity_minimum"] = *table.sanityMinimum;
    }
    if (!table.logFormat.empty()) {
        json["log_format"] = table.logFormat;
    }
    for (const auto& range : table.ranges) {
        json["ranges"].push_back(toJson(range, table));
    }
    return json;
}

Json toJson(const std::vector<Table>& tables)
{
    Json json{{"format_version", formatVersion}, {"tables", Json::array()}};
    for (const auto& table : tables) {
        json["tables"].push_back(toJson(table));
    }
    return json;
}

} // namespace assay::thresholds

// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/power_session.h"
#include "core/submission/logs/json_shape.h"

#include <nlohmann/json.hpp>

#include <numeric>

namespace assay::submission {
namespace {

double wattsOfSupplies(const Json& supplies, const Json& needed)
{
    static const Json shape = Json::parse(R"({"PSUs": [{"PowerCapacityWatts?": 0.5}], "Min PSUs Needed": 0})");
    if (const auto misfit = findMisfit({{"PSUs", supplies}, {"Min PSUs Needed", needed}}, shape)) {
        throwFailure("it {}", misfit->words);
    }
    std::vector<double> watts;
    watts.reserve(supplies.size());
    for (const Json& supply : supplies) {
        const auto capacity = numberOf(supply.value("PowerCapacityWatts", Json(0)));
        if (!capacity) {
            throwFailure("it leaves a PowerCapacityWatts empty");
        }
        watts.push_back(*capacity);
    }
    std::ranges::sort(watts, std::greater());
    watts.resize(std::min(needed.get<std::size_t>(), watts.size()));
    return std::accumulate(watts.begin(), watts.end(), 0.0);
}

/// The watts of the power supplies that a system needs, added up over a description of any depth. Throws a Failure at
/// what MLCommons' checker cannot add up.
double designWattsOf(const Json& part)
{
    if (!part.is_structured()) {
        return 0;
    }
    const Json* supplies = nullptr;
    const Json* needed = nullptr;
    for (const auto& [key, value] : part.items()) {
        constexpr std::array<std::string_view, 7> noText{"", "true", "false", "yes", "no", "on", "off"};
        if (part.is_object() && (parseNumber(key) || std::ranges::count(noText, lowerCase(key)) > 0)) {
            throwFailure("it names a part \"{}\", which YAML does not take for text", key);
        }
        supplies = equalsIgnoringCase(key, "psus") ? &value : supplies;
        needed = equalsIgnoringCase(key, "min psus needed") ? &value : needed;
    }
    if (supplies != nullptr && needed != nullptr) {
        return wattsOfSupplies(*supplies, *needed);
    }
    return std::accumulate(part.begin(), part.end(), 0.0,
                           [](double sum, const Json& inner) { return sum + designWattsOf(inner); });
}

} // namespace

std::optional<double> readDesignPower(const Inspector& inspector, const ResultSubject& result)
{
    const SystemDescription& description = *result.system.description;
    if (description.fields.contains("system_power_capacity")) {
        return parseNumber(description.field("system_power_capacity"));
    }
    const Entry file = Entry(result.places.result.tree()) / designPowerPath(result.system.path);
    if (!file.isFile()) {
        inspector.warn(rules::powerFiles, {.file = file.path(),
                                           .message = "The system's design power is not given.",
                                           .advice = fmt::format("Describe its power supplies in systems/{}, or give "
                                                                 "system_power_capacity in its description.",
                                                                 file.name())});
        return std::nullopt;
    }
    const auto document = inspector.cache.yaml(file.content()).value_or(nullptr);
    if (!document) {
        return std::nullopt; // The check of the system has said why.
    }
    const Json& parts = *document->json;
    const auto watts = parts.is_null() ? fail("it is empty") : guarded([&] { return designWattsOf(parts); });
    if (!watts) {
        inspector.unreadable(file, watts.error().cause);
        return std::nullopt;
    }
    return *watts;
}

} // namespace assay::submission

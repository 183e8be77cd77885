// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/encoding.h"
#include "core/base/resource.h"
#include "core/base/text.h"
#include "core/submission/round/round_fields.h"

#include <nlohmann/json.hpp>

namespace assay::submission {
namespace {

Json builtInDocument(std::string_view name)
{
    return orThrow(parseJson(resource(fmt::format("rounds/{}.json", name))));
}

/// Objects are merged member by member, and null removes a member.
Round roundOver(Json base, const Json& document, bool trusted)
{
    base.merge_patch(document);
    return roundFrom(Field(&base, ""), trusted);
}

} // namespace

const std::vector<RoundPtr>& builtInRounds()
{
    static const std::vector<RoundPtr> rounds = [] {
        const Json common = builtInDocument("common");
        std::vector<RoundPtr> found;
        for (const std::string& file : resourceNames("rounds")) {
            if (const std::string name = fs::path(file).stem(); name != "common") {
                found.push_back(std::make_shared<Round>(roundOver(common, builtInDocument(name), true)));
            }
        }
        return found;
    }();
    return rounds;
}

Result<RoundPtr> builtInRound(std::string_view name)
{
    std::vector<std::string> names;
    for (const RoundPtr& round : builtInRounds()) {
        if (equalsIgnoringCase(name, round->name) || "v" + std::string(name) == round->name) {
            return round;
        }
        names.push_back(round->name);
    }
    return fail("There is no round \"{}\". The rounds are {}; a rules file adds another.", name, join(names, ", "));
}

Result<std::string> builtInRoundText(std::string_view name)
{
    return builtInRound(name).map([](const RoundPtr& round) {
        Json whole = builtInDocument(round->name);
        whole.merge_patch(builtInDocument("common"));
        whole.merge_patch(builtInDocument(round->name)); // Its own members come first, and win.
        return formatJson(whole);
    });
}

Result<RoundPtr> loadRound(const fs::path& file)
{
    const auto text = readTextFile(file);
    if (!text) {
        return fail(text.error());
    }
    const auto load = [&]() -> RoundPtr {
        const Json document = orThrow(parseJson(*text));
        requireKnownFormat(Field(&document, ""));
        Json base = builtInDocument("common");
        if (const Field basedOn = Field(&document, "")["based_on"]) {
            const auto other = builtInRound(basedOn.text());
            if (!other) {
                basedOn.refuse("does not name a built-in round");
            }
            base.merge_patch(builtInDocument((*other)->name));
            base.erase("round");
        }
        return std::make_shared<Round>(roundOver(std::move(base), document, false));
    };
    return guarded(load).map_error([&](Error error) {
        error = {fmt::format("{} is not a usable rules file: {}", file.string(), error.message()), error.kind};
        return error;
    });
}

} // namespace assay::submission

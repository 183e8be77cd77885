// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/checks/system_checks.h"

#include "core/base/text.h"
#include "core/submission/checks/opened_files.h"
#include "core/submission/checks/review_checks.h"
#include "core/submission/checks/wording.h"

#include <nlohmann/json.hpp>

namespace assay::submission {
namespace {

class DescriptionCheck {
public:
    DescriptionCheck(const Inspector& inspector, const Entry& file, const Document& document)
        : m_inspector(inspector), m_round(inspector.round), m_file(file), m_document(document)
    {
    }

    void run(SystemFacts& facts)
    {
        checkPresent(m_round.requiredSystemFields, "");
        checkIdentity(facts);
        checkNetwork(facts);
        if (m_round.checker.needsTextFields) {
            for (const std::string& name : m_round.textSystemFields) {
                requireText(name);
            }
            const std::string flag = "system_power_only";
            if (const Json* value = field(flag);
                value != nullptr && (value->is_structured() || value->is_number_float())) {
                refuse(flag, "is neither true nor false", "true or false");
            }
        } else {
            checkExportable();
        }
    }

private:
    const Json* field(const std::string& name) const
    {
        const auto found = m_document.json->find(name);
        return found == m_document.json->end() ? nullptr : &*found;
    }

    void refuse(const std::string& name, std::string_view fault, std::string required = {})
    {
        if (m_refused.insert(name).second) {
            m_inspector.raise(rules::systemField,
                              {.file = m_file.path(),
                               .line = lineOfKey(m_document.source.text, name),
                               .message = fmt::format("The system's {} {}.", name, fault),
                               .found = field(name)->dump(-1, ' ', false, Json::error_handler_t::replace),
                               .required = std::move(required),
                               .field = name});
        }
    }

    std::string whatFills(const std::string& name) const
    {
        if (name == "status") {
            return "one of " + join(m_round.systemStatuses, ", ");
        }
        const bool alwaysApplies = name == "division" || name == "submitter" || name == "system_type";
        return alwaysApplies ? "a value" : "a value; \"N/A\" or \"0\" in quotes where nothing applies";
    }

    /// The keys that are these names in another letter case.
    std::vector<std::string> misspelt(const std::vector<std::string>& names) const
    {
        std::vector<std::string> keys;
        for (const auto& item : m_document.json->items()) {
            if (std::ranges::count(names, lowerCase(item.key())) > 0) {
                keys.push_back(item.key());
            }
        }
        return keys;
    }

    void checkPresent(const std::vector<std::string>& required, std::string_view why)
    {
        std::vector<std::string> absent;
        for (const std::string& name : required) {
            if (field(name) == nullptr) {
                absent.push_back(name);
            } else if (!m_inspector.options.skipEmptyFields && isEmptyValue(*field(name)) &&
                       std::ranges::count(m_round.filledSystemFields, name) > 0) {
                refuse(name, "is empty", whatFills(name));
            }
        }
        if (!absent.empty()) {
            m_inspector.raise(rules::systemField,
                              {.file = m_file.path(),
                               .message = fmt::format("The system's description lacks {}{}.", fewOf(absent), why),
                               .found = join(misspelt(absent), ", "),
                               .required = join(absent, ", "),
                               .advice = "Add each field, spelt exactly so and in lower case.",
                               .field = absent[0]});
        }
    }

    /// Refuses a field that is there and is not a string for which `accepts` holds.
    template <typename Accepts>
    void expect(const std::string& name, std::string_view fault, std::string required, const Accepts& accepts)
    {
        if (const Json* value = field(name);
            value != nullptr && !(value->is_string() && accepts(valueAsText(*value)))) {
            refuse(name, fault, std::move(required));
        }
    }

    void requireText(const std::string& name)
    {
        expect(name, "is not text", "a string in quotes", [](const std::string&) { return true; });
    }

    void checkIdentity(SystemFacts& facts)
    {
        const std::string division(leadingNames(facts.path, 1));
        const std::string submitter(lastName(leadingNames(facts.path, 2)));
        expect("division", "is not that of its folder", division, [&](const auto& text) { return text == division; });
        expect("submitter", "is not that of its folder", submitter,
               [&](const auto& text) { return equalsIgnoringCase(text, submitter); });
        expect("status", "is unknown", "one of " + join(m_round.systemStatuses, ", "),
               [&](const auto& text) { return std::ranges::count(m_round.systemStatuses, lowerCase(text)) > 0; });
        facts.type = systemTypeNamed(facts.description->field("system_type"));
        expect("system_type", facts.type ? "must be in lower case, without spaces" : "is unknown",
               "datacenter, edge or datacenter,edge",
               [&](const auto& text) { return facts.type && text == plainSystemType(text); });
    }

    void checkNetwork(SystemFacts& facts)
    {
        const std::string name = "is_network";
        const Json* value = field(name);
        const bool given = value != nullptr && !value->is_null();
        if (given && !value->is_string()) {
            refuse(name, "is not text", "\"true\" or \"false\", in quotes");
            return;
        }
        facts.network = given && equalsIgnoringCase(valueAsText(*value), "true");
        if (isWithin(facts.path, "network") && !facts.network) {
            m_inspector.raise(rules::systemField,
                              {.file = m_file.path(),
                               .line = lineOfKey(m_document.source.text, name),
                               .message = "A system in the network division must say that it is one.",
                               .required = R"("is_network": "true")",
                               .field = name});
        } else if (isWithin(facts.path, "closed") && facts.network) {
            refuse(name, "is true in the closed division", "no such field, or the network division");
        } else if (facts.network || (given && m_round.checker.takesAnyValueAsNetwork && !isEmptyValue(*value))) {
            checkPresent(m_round.networkSystemFields, ", which go with is_network");
        }
    }

    /// The checker of v6 stops, with no verdict, at values from which it cannot make its summary.
    void checkExportable()
    {
        for (const std::string name : {"number_of_nodes", "accelerators_per_node"}) {
            if (const Json* value = field(name); value != nullptr && !value->is_number() && !value->is_boolean()) {
                expect(name, "is not a whole number", "digits only",
                       [](const auto& text) { return parseInteger(text).has_value(); });
            }
        }
        if (const Json* software = field("sw_notes"); software != nullptr && !isEmptyValue(*software)) {
            requireText("sw_notes");
            if (const Json* hardware = field("hw_notes"); hardware != nullptr && !isEmptyValue(*hardware)) {
                requireText("hw_notes");
            }
        }
    }

    const Inspector& m_inspector;
    const Round& m_round;
    const Entry& m_file;
    const Document& m_document;
    std::set<std::string> m_refused;
};

void raiseUndescribed(const Inspector& inspector, const Entry& system, const Entry& file)
{
    std::vector<std::string> spare;
    for (const Entry& other : file.parent().files()) {
        const std::string_view name = other.name();
        if (!(system.parent() / name.substr(0, name.rfind('.'))).exists() && lowerCase(name).ends_with("json")) {
            spare.emplace_back(name);
        }
    }
    inspector.raise(rules::systemMissing,
                    {.file = file.path(),
                     .message = fmt::format("The system {} has no description.", system.name()),
                     .required = fmt::format("systems/{}", file.name()),
                     .advice = spare.empty() ? ""
                                             : fmt::format("If systems/{} describes it, rename that file to {}.",
                                                           nearestName(file.name(), spare), file.name())});
}

} // namespace

std::string plainSystemType(std::string_view text)
{
    std::string plain = lowerCase(text);
    std::erase(plain, ' ');
    return plain;
}

std::optional<SystemType> systemTypeNamed(std::string_view text)
{
    const std::string plain = plainSystemType(text);
    if (plain == "datacenter,edge" || plain == "edge,datacenter") {
        return SystemType::Both;
    }
    if (plain == "datacenter") {
        return SystemType::Datacenter;
    }
    return plain == "edge" ? std::optional(SystemType::Edge) : std::nullopt;
}

SystemFacts checkSystem(const Inspector& inspector, const Entry& system,
                        std::shared_ptr<const SubmitterFacts> submitter)
{
    const Entry file = Entry(system.tree()) / descriptionPath(system.path());
    const auto description = std::make_shared<SystemDescription>(SystemDescription{file.path()});
    SystemFacts facts{system.path(), std::move(submitter), description};
    if (!file.isFile() && !system.folders().empty()) {
        raiseUndescribed(inspector, system, file);
    }
    if (const auto document = inspector.json(file)) {
        for (const auto& [name, value] : document->json->items()) {
            description->fields[name] = valueAsText(value);
        }
        DescriptionCheck(inspector, file, *document).run(facts);
        reviewDescription(inspector, facts, file, *document);
    }
    if (inspector.round.designPower) {
        // MLCommons' checker opens it whether or not a result has power.
        const Entry designPower = Entry(system.tree()) / designPowerPath(system.path());
        refuseFolderForFile(inspector, designPower);
        inspector.yaml(designPower, false);
    }
    return facts;
}

} // namespace assay::submission

// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/round/field.h"

#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <charconv>
#include <cmath>

namespace assay::submission {

void Field::refuse(std::string_view why) const
{
    throwFailure("{} {}.", m_path.empty() ? "the file" : fmt::format("the field \"{}\"", m_path), why);
}

const Json& Field::value() const
{
    if (m_value == nullptr) {
        refuse("is missing");
    }
    return *m_value;
}

bool Field::isObject() const
{
    return m_value != nullptr && m_value->is_object();
}

void Field::requireObject() const
{
    if (!value().is_object()) {
        refuse("must be an object");
    }
}

Field Field::operator[](const std::string& name) const
{
    const Json* member = nullptr;
    if (m_value != nullptr) {
        requireObject();
        const auto found = m_value->find(name);
        member = found == m_value->end() || found->is_null() ? nullptr : &*found;
    }
    return {member, m_path.empty() ? name : m_path + "." + name};
}

void Field::allowOnly(const std::vector<std::string>& names) const
{
    for (const auto& [name, member] : members()) {
        if (name != "comment" && std::ranges::find(names, name) == names.end()) {
            member.refuse(fmt::format("is unknown; the nearest is \"{}\"", nearestName(name, names)));
        }
    }
}

std::vector<std::pair<std::string, Field>> Field::members() const
{
    std::vector<std::pair<std::string, Field>> found;
    if (m_value != nullptr) {
        requireObject();
        for (auto member = m_value->begin(); member != m_value->end(); ++member) {
            if (!member->is_null()) {
                found.emplace_back(member.key(), Field(&*member, (m_path.empty() ? "" : m_path + ".") + member.key()));
            }
        }
    }
    return found;
}

std::vector<std::pair<Scenario, Field>> Field::byScenario() const
{
    std::vector<std::pair<Scenario, Field>> found;
    for (const auto& [name, member] : members()) {
        const auto named = scenarioNamed(name);
        if (!named) {
            member.refuse("is not a scenario");
        }
        found.emplace_back(*named, member);
    }
    return found;
}

std::vector<Field> Field::items() const
{
    std::vector<Field> found;
    if (m_value != nullptr) {
        if (!m_value->is_array()) {
            refuse("must be a list");
        }
        for (const Json& item : *m_value) {
            found.emplace_back(&item, fmt::format("{}[{}]", m_path, found.size()));
        }
    }
    return found;
}

std::string Field::text() const
{
    if (!value().is_string() || m_value->get_ref<const std::string&>().empty()) {
        refuse("must be a string that is not empty");
    }
    return m_value->get<std::string>();
}

std::vector<std::string> Field::texts() const
{
    std::vector<std::string> found;
    for (const Field& item : items()) {
        found.push_back(item.text());
    }
    return found;
}

std::map<std::string, std::string> Field::textMembers() const
{
    std::map<std::string, std::string> found;
    for (const auto& [name, member] : members()) {
        found[name] = member.text();
    }
    return found;
}

std::size_t Field::choice(const std::vector<std::string>& choices) const
{
    const std::string given = text();
    const auto found = std::ranges::find_if(choices, [&](const auto& one) { return equalsIgnoringCase(one, given); });
    if (found == choices.end()) {
        refuse(fmt::format("is \"{}\", but must be one of {}", given, join(choices, ", ")));
    }
    return found - choices.begin();
}

Scenario Field::scenario() const
{
    const auto named = scenarioNamed(text());
    if (!named) {
        refuse(fmt::format("is \"{}\", which is not a scenario", text()));
    }
    return *named;
}

double Field::number() const
{
    const auto found = numberOf(value());
    if (!found || !std::isfinite(*found) || *found < 0) {
        refuse("must be a number that is not negative");
    }
    return *found;
}

std::uint64_t Field::whole() const
{
    if (value().is_number_unsigned()) {
        return m_value->get<std::uint64_t>();
    }
    if (m_value->is_string()) {
        const std::string_view digits = trimmed(m_value->get_ref<const std::string&>());
        std::uint64_t parsed = 0;
        const auto [end, error] = std::from_chars(digits.begin(), digits.end(), parsed);
        if (error == std::errc() && end == digits.end()) {
            return parsed;
        }
    }
    // 6e5 is whole, but a double that is too large to be exact is not to be trusted.
    const auto found = numberOf(*m_value);
    if (!found || !(*found >= 0 && *found < 0x1p53) || *found != std::floor(*found)) {
        refuse("must be a whole number of at most 64 bits");
    }
    return static_cast<std::uint64_t>(*found);
}

bool Field::flag(bool fallback) const
{
    if (m_value != nullptr && !m_value->is_boolean()) {
        refuse("must be true or false");
    }
    return m_value == nullptr ? fallback : m_value->get<bool>();
}

} // namespace assay::submission

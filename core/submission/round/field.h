// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"
#include "core/submission/round/round.h"

#include <initializer_list>

namespace assay::submission {

/// A value of a rules file that knows its place. Whatever is not as asked throws a Failure that names the field.
class Field {
public:
    Field(const Json* value, std::string path) : m_value(value), m_path(std::move(path)) {}

    /// Whether it is present.
    explicit operator bool() const { return m_value != nullptr; }
    Field operator[](const std::string& name) const;
    /// This field, or `fallback` if it is absent.
    Field orElse(const Field& fallback) const { return *this ? *this : fallback; }
    bool isObject() const;

    /// Refuses any member but these and `comment`.
    void allowOnly(const std::vector<std::string>& names) const;
    /// None if it is absent.
    std::vector<std::pair<std::string, Field>> members() const;
    std::vector<std::pair<Scenario, Field>> byScenario() const;
    std::vector<Field> items() const;

    std::string text() const;
    std::vector<std::string> texts() const;
    std::map<std::string, std::string> textMembers() const;
    /// The index of its text among `choices`.
    std::size_t choice(const std::vector<std::string>& choices) const;
    Scenario scenario() const;
    double number() const;
    /// Also from a string, which is how other tools keep all 64 bits.
    std::uint64_t whole() const;
    bool flag(bool fallback = false) const;

    [[noreturn]] void refuse(std::string_view why) const;

private:
    const Json& value() const;
    void requireObject() const;

    const Json* m_value;
    std::string m_path;
};

} // namespace assay::submission

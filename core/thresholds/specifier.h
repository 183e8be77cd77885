// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/thresholds/version.h"

namespace assay::thresholds {

/// A set of versions in PEP 440's notation, such as ">=2.0,<2.4". The empty one holds every version.
class Specifier {
public:
    static Result<Specifier> parse(std::string_view text);

    /// As it was written.
    const std::string& text() const { return m_text; }
    bool holdsEverything() const { return m_clauses.empty(); }
    bool holds(const Version& version) const;
    /// The versions near which the answer of holds() can change.
    std::vector<Version> landmarks() const;

private:
    enum class Test { Identical, Compatible, Equal, Unequal, AtMost, AtLeast, Below, Above };

    struct Clause {
        Test test = Test::Equal;
        Version version;
        bool wildcard = false;
        std::string literal; ///< The text after the operator.

        static Result<Clause> parse(std::string_view text);
        bool holds(const Version& candidate) const;
    };

    std::string m_text;
    std::vector<Clause> m_clauses;
};

} // namespace assay::thresholds

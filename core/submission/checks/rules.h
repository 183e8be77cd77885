// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/report.h"

#include <span>

namespace assay::submission {

/// What is true of every finding of one kind. docs/rules.md is printed from these.
struct Rule {
    std::string_view id;
    FaultKind kind = FaultKind::Packaging;
    std::string_view description;
    std::string_view advice; ///< For findings that bring none of their own.
    /// What MLCommons' checkers let pass, if anything.
    std::string_view stricter;
    /// An error in v5.x and a warning from v6.0, whose official checker lets it pass.
    bool classicOnly = false;
};

std::span<const Rule> allRules();
const Rule& ruleNamed(std::string_view id);
std::string_view nameOf(FaultKind kind);

} // namespace assay::submission

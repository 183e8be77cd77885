// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <string>
#include <string_view>

namespace assay::tensors {

/// What stands between the numbers of a text, besides white space.
enum class Separator : char { None = ' ', Comma = ',', Semicolon = ';' };

/// Told from the start of a text. Commas separate only if one of them cannot be part of a number: "2,5" may be either,
/// and is left for the parser to refuse.
Separator separatorOf(std::string_view head);

/// Turns separators and the quotes round a cell into spaces, and between semicolons a decimal comma into a point.
/// The separator after an empty cell stays if a value follows: to skip the cell would move all later values.
void blankSeparators(std::string& text, Separator separator);

} // namespace assay::tensors

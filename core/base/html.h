// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <string>
#include <string_view>

namespace assay {

/// For text, and for attributes in double quotes.
std::string escapeHtml(std::string_view text);

/// A whole page that needs no other file and runs no script, light or dark as the reader prefers. `body` is HTML.
/// Its style sheet has the classes good, warning, error, muted and number, and the colours of the first four as
/// variables of the same names, with --accent and --line.
std::string htmlPage(std::string_view title, std::string_view body);

} // namespace assay

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <string>
#include <string_view>

namespace assay {

/// Text on one line that Markdown shows as it is, also in a table's cell. On GitHub it links to nothing and notifies
/// nobody.
std::string escapeMarkdown(std::string_view text);
/// The same, set as code where its characters allow that. For paths and names.
std::string markdownCode(std::string_view text);

} // namespace assay

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// Keeps a finding's message to a sentence or two, whatever the files hold.
namespace assay::submission {

/// A file's own words on one line, cut to about `most` bytes.
std::string excerpt(std::string_view text, std::size_t most = 160);
/// "a", "a and b", "a, b and c", or "a, b, c and 9 more".
std::string fewOf(const std::vector<std::string>& names);
/// A size that is over a limit, with as many digits as it takes to show that.
std::string bytesBeyond(std::uint64_t size, std::uint64_t limit);

} // namespace assay::submission

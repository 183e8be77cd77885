// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"

#include <string>
#include <vector>

namespace assay::test {

struct CliRun {
    int status = -1; ///< -1 if the process crashed or did not start.
    std::string out;
    std::string err;

    /// Standard output, parsed.
    Json json() const;
};

/// Runs the assay-cli of this build. The test's target must depend on it.
/// With `memoryCap`, it cannot allocate more than that many bytes, except under AddressSanitizer, which needs
/// terabytes.
CliRun runCli(const std::vector<std::string>& arguments, std::uint64_t memoryCap = 0);

} // namespace assay::test

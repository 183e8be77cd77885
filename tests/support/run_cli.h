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
CliRun runCli(const std::vector<std::string>& arguments);

} // namespace assay::test

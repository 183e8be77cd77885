// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"

namespace assay::submission {

/// Where a JSON value is not as its reader needs it.
struct Misfit {
    std::string key;   ///< The innermost member on the way there.
    std::string words; ///< "lacks uuid.client", "gives ptd_config as an object where a list belongs"
};

/// Holds a value to an example of its shape, in which "" stands for text, 0 for a whole number, 0.5 for any number and
/// null for anything. A list's one item stands for each item. A member whose name ends in "?" may be absent or null.
std::optional<Misfit> findMisfit(const Json& value, const Json& shape);

} // namespace assay::submission

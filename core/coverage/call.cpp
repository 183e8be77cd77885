// SPDX-License-Identifier: GPL-3.0-only
#include "core/coverage/call.h"

namespace assay::coverage {

std::string_view reasonName(Reason reason)
{
    return std::array{"other-operator", "other-rank", "not-constant", "unknown-shape",
                      "malformed",      "unused",     "in-subgraph"}
        .at(std::size_t(reason));
}

std::string_view reasonText(Reason reason)
{
    return std::array{"not one of the 22 operators",
                      "counted only at other ranks",
                      "its target, bounds or amounts are not constants in the file",
                      "an input's shape is not in the file and cannot be inferred",
                      "its inputs or attributes are not valid",
                      "no graph output depends on it",
                      "inside the body of an If, Loop or Scan"}
        .at(std::size_t(reason));
}

} // namespace assay::coverage

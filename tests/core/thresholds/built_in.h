// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/thresholds/table_file.h"

namespace assay::test {

inline thresholds::Table builtIn(std::string_view name)
{
    return orThrow(findTable(thresholds::builtInTables(), name));
}

inline thresholds::Version versionOf(std::string_view text)
{
    return orThrow(thresholds::Version::parse(text));
}

} // namespace assay::test

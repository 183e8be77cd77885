// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"

namespace assay::submission {

/// A YAML document as JSON, read as strictly as MLCommons' checker reads it. A plain scalar that spells a number or a
/// truth value by YAML 1.1 becomes one. The error gives the line and the cause.
Result<Json> parseYaml(const std::string& text);

} // namespace assay::submission

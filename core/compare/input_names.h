// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <string_view>

namespace assay::compare {

/// The names that frameworks give a model's inputs, without a number or a prefix of the run.
bool isNameOfInput(std::string_view name);

} // namespace assay::compare

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/result.h"

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <string>
#include <string_view>

/// Include <nlohmann/json.hpp> only in the source files that look inside a Json: it is slow to compile.
namespace assay {

/// Keeps the order of keys. Looking a key up is linear, so iterate over large objects.
using Json = nlohmann::ordered_json;

/// Parses UTF-8 text. The error gives the line and the cause; the caller adds the file's name.
Result<Json> parseJson(std::string_view text);
/// As parseJson, for files in which a key that stands twice in one object would hide a value.
Result<Json> parseJsonWithUniqueKeys(std::string_view text);

/// Indented text that ends with a line end. Bytes that are not UTF-8 are replaced.
std::string formatJson(const Json& value, int indent = 2);

/// A number as all our JSON has it: null if undefined, and "inf", "-inf" or "nan" for those that JSON lacks.
Json jsonNumber(std::optional<double> value);

/// A number, also when it is written as a string.
std::optional<double> numberOf(const Json& value);

} // namespace assay

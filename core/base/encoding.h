// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"

#include <string>
#include <string_view>

namespace assay {

enum class Encoding { Utf8, Utf8WithMark, Utf16, Utf32, Windows1252 };

struct DecodedText {
    std::string text; ///< UTF-8, with no byte-order mark. Line ends are as they were.
    Encoding encoding = Encoding::Utf8;
};

/// Reads text as people save it. UTF-16 is recognised with or without its mark; bytes that are not UTF-8 are taken as
/// Windows-1252.
DecodedText decodeText(std::string bytes);
std::string_view encodingName(Encoding encoding);
bool isUtf8(std::string_view bytes);

/// readFile and decodeText in one.
Result<std::string> readTextFile(const fs::path& path);

} // namespace assay

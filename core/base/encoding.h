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

/// The one way from bytes to text. Qt recognises UTF-16 and UTF-32; other bytes that are not UTF-8 are Windows-1252, as
/// spreadsheets save it.
DecodedText decodeText(std::string bytes);
/// Whether a reader that streams may take a file that starts so as it is, and not through decodeText.
bool startsAsUtf8(std::string_view head);
std::string_view encodingName(Encoding encoding);
bool isUtf8(std::string_view bytes);

/// readFile and decodeText in one.
Result<std::string> readTextFile(const fs::path& path);

} // namespace assay

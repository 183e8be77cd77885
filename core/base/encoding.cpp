// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/encoding.h"

#include <QString>
#include <QStringDecoder>

namespace assay {
namespace {

std::optional<QStringConverter::Encoding> unicodeFormOf(std::string_view bytes)
{
    // Without a byte-order mark, Qt tells UTF-16 by where the first letter stands.
    const auto first = bytes.substr(0, 2).find_first_not_of('\0');
    return QStringConverter::encodingForData(QByteArrayView(bytes.data(), std::ssize(bytes)),
                                             first == bytes.npos ? 0 : static_cast<unsigned char>(bytes[first]));
}

} // namespace

bool startsAsUtf8(std::string_view head)
{
    return !unicodeFormOf(head);
}

bool isUtf8(std::string_view bytes)
{
    return QByteArrayView(bytes.data(), static_cast<qsizetype>(bytes.size())).isValidUtf8();
}

DecodedText decodeText(std::string bytes)
{
    const auto form = unicodeFormOf(bytes);
    if (form && form != QStringConverter::Utf8) {
        const bool wide = form == QStringConverter::Utf32LE || form == QStringConverter::Utf32BE;
        return {QString(QStringDecoder(*form)(bytes)).toStdString(), wide ? Encoding::Utf32 : Encoding::Utf16};
    }
    bytes.erase(0, form ? 3 : 0);
    if (isUtf8(bytes)) {
        return {std::move(bytes), form ? Encoding::Utf8WithMark : Encoding::Utf8};
    }
    return {QString(QStringDecoder("windows-1252")(bytes)).toStdString(), Encoding::Windows1252};
}

std::string_view encodingName(Encoding encoding)
{
    switch (encoding) {
    case Encoding::Utf8:
        break;
    case Encoding::Utf8WithMark:
        return "UTF-8 with a byte-order mark";
    case Encoding::Utf16:
        return "UTF-16";
    case Encoding::Utf32:
        return "UTF-32";
    case Encoding::Windows1252:
        return "Windows-1252";
    }
    return "UTF-8";
}

Result<std::string> readTextFile(const fs::path& path)
{
    return readFile(path).map([](std::string bytes) { return decodeText(std::move(bytes)).text; });
}

} // namespace assay

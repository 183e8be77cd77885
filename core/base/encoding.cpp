// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/encoding.h"

#include <QString>
#include <QStringDecoder>

#include <algorithm>

namespace assay {
namespace {

using namespace std::string_view_literals;

std::string convert(const std::string& bytes, QStringDecoder::Encoding from)
{
    return QString(QStringDecoder(from).decode(QByteArrayView(bytes))).toStdString();
}

std::string fromWindows1252(const std::string& bytes)
{
    // It differs from Latin-1 only from 0x80 to 0x9f.
    constexpr std::u16string_view block = u"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";
    QString text = QString::fromLatin1(QByteArrayView(bytes));
    for (QChar& letter : text) {
        if (letter.unicode() >= 0x80 && letter.unicode() < 0xa0) {
            letter = block[letter.unicode() - 0x80];
        }
    }
    return text.toStdString();
}

/// Whether most of the first bytes at every second place, from `start`, are zero, and the others are not.
bool hasZerosFrom(std::string_view bytes, std::size_t start)
{
    const std::size_t pairs = std::min<std::size_t>(bytes.size() / 2, 64);
    std::size_t zeros = 0;
    for (std::size_t pair = 0; pair < pairs; ++pair) {
        zeros += bytes[2 * pair + start] == '\0' && bytes[2 * pair + 1 - start] != '\0' ? 1 : 0;
    }
    return bytes.size() % 2 == 0 && 2 * zeros > pairs;
}

} // namespace

bool isUtf8(std::string_view bytes)
{
    return QByteArrayView(bytes.data(), static_cast<qsizetype>(bytes.size())).isValidUtf8();
}

DecodedText decodeText(std::string bytes)
{
    if (bytes.starts_with("\xef\xbb\xbf")) {
        bytes.erase(0, 3);
        return {isUtf8(bytes) ? std::move(bytes) : fromWindows1252(bytes), Encoding::Utf8WithMark};
    }
    if (bytes.starts_with("\xff\xfe\0\0"sv) || bytes.starts_with("\0\0\xfe\xff"sv)) {
        return {convert(bytes, QStringDecoder::Utf32), Encoding::Utf32};
    }
    if (bytes.starts_with("\xff\xfe") || hasZerosFrom(bytes, 1)) {
        return {convert(bytes, QStringDecoder::Utf16LE), Encoding::Utf16};
    }
    if (bytes.starts_with("\xfe\xff") || hasZerosFrom(bytes, 0)) {
        return {convert(bytes, QStringDecoder::Utf16BE), Encoding::Utf16};
    }
    if (!isUtf8(bytes)) {
        return {fromWindows1252(bytes), Encoding::Windows1252};
    }
    return {std::move(bytes), Encoding::Utf8};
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

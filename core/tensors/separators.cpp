// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/separators.h"

#include "core/base/text.h"

#include <QRegularExpression>

namespace assay::tensors {

Separator separatorOf(std::string_view head)
{
    if (head.find_first_of(",;") == std::string_view::npos) {
        return Separator::None;
    }
    static const QRegularExpression oneNumber(QStringLiteral(
        R"re("[^"]*"|(?<!\S)[-+]?(\d+,\d+([eE][-+]?\d+)?|\d{1,3}(,\d{3})+\.\d+|\d{1,3}(\.\d{3})+,\d+)(?!\S))re"));
    Separator found = Separator::None;
    for (std::string_view line : splitLines(head)) {
        line = line.substr(0, line.find('#'));
        if (contains(line, ";")) {
            return Separator::Semicolon;
        }
        if (QString::fromLatin1(line.data(), std::ssize(line)).remove(oneNumber).contains(u',')) {
            found = Separator::Comma;
        }
    }
    return found;
}

void blankSeparators(std::string& text, Separator separator)
{
    const auto sign = static_cast<char>(separator);
    bool quoted = false;
    bool valueInLine = false;
    int sinceValue = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        char& c = text[at];
        if (c == '\n' || c == '\r') {
            quoted = false;
            valueInLine = false;
        } else if (c == '"') {
            quoted = !quoted;
            c = ' ';
        } else if (c == sign && !quoted) {
            ++sinceValue;
            c = ' ';
        } else if (c != ' ' && c != '\t') {
            if (valueInLine && sinceValue > 1 && c != '#') {
                text[at - 1] = sign;
            }
            c = c == ',' && separator == Separator::Semicolon ? '.' : c;
            valueInLine = true;
            sinceValue = 0;
        }
    }
}

} // namespace assay::tensors

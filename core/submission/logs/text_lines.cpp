// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/logs/text_lines.h"

#include <optional>

namespace assay::submission {

Encoding forEachLine(const Content& content, const LineSplitter::Sink& sink, const BlockSink& observer,
                     LineSplitter::EndsSuffice endsSuffice)
{
    Encoding encoding = Encoding::Utf8;
    const auto decoded = [&](std::string bytes) {
        DecodedText text = decodeText(std::move(bytes));
        encoding = text.encoding;
        return std::move(text.text);
    };
    LineSplitter lines(
        [&](const LineSplitter::Line& line) {
            if (line.abridged || isUtf8(line.text)) {
                sink(line);
            } else {
                sink({decoded(std::string(line.text)), line.number});
            }
        },
        endsSuffice);
    std::optional<bool> streams;
    orThrow(content.stream([&](std::string_view block) {
        if (observer) {
            observer(block);
        }
        if (!streams) {
            streams = startsAsUtf8(block);
        }
        if (*streams) {
            lines.add(block);
        }
    }));
    if (streams == false) {
        lines.add(decoded(orThrow(content.read())));
    }
    lines.finish();
    return encoding;
}

void refuseLine(int line, std::string cause)
{
    throw Failure(Error{.cause = std::move(cause), .line = line});
}

} // namespace assay::submission

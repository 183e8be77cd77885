// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/report_target.h"

#include "core/base/encoding.h"
#include "core/base/text.h"

#include <algorithm>

namespace assay {
namespace {

bool isBinary(const std::string& start)
{
    const auto isControl = [](unsigned char c) { return c < ' ' && (c < '\t' || c > '\r') && c != '\033'; };
    const DecodedText decoded = decodeText(start);
    // Raw codes may hold no control byte. The last line may end within a character.
    const bool isCodes =
        decoded.encoding == Encoding::Windows1252 && !isUtf8(start.substr(0, start.rfind('\n'))) &&
        4 * std::ranges::count_if(start, [](unsigned char c) { return c >= 0x80; }) > std::ssize(start);
    return isCodes || std::ranges::any_of(decoded.text, isControl);
}

/// Whether opening the folder reads the file, where it lies or through a link in the folder.
bool isReadIn(const fs::path& folder, const fs::path& file, const ReportSources& sources)
{
    std::error_code ignored;
    const auto leadsThere = [&](const fs::directory_entry& entry) {
        return entry.is_symlink(ignored) && fs::equivalent(entry, file, ignored) && sources.reads(folder, entry);
    };
    return sources.reads(folder, file) || std::ranges::any_of(fs::directory_iterator(folder, ignored), leadsThere);
}

} // namespace

bool liesIn(const fs::path& path, const fs::path& folder)
{
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

Result<> checkReportTarget(const fs::path& target, const ReportSources& sources, std::string_view binaryEnding)
{
    const auto refuse = [&](std::string cause) {
        return fail({.cause = std::move(cause),
                     .kind = Error::Kind::Output,
                     .file = target.string(),
                     .advice = "Name another file."});
    };
    std::error_code ignored;
    if (fs::is_directory(target, ignored)) {
        return refuse("it is a folder");
    }
    if (!fs::is_regular_file(target, ignored)) {
        return {};
    }
    const fs::path file = fs::canonical(target, ignored);
    for (const fs::path& source : sources.paths) {
        if (fs::equivalent(source, file, ignored)) {
            return refuse("it is an input, and a report would replace it");
        }
        if (sources.reads && fs::is_directory(source, ignored) &&
            isReadIn(fs::canonical(source, ignored), file, sources)) {
            return refuse(fmt::format("it is read with {}, and a report would replace it", source.string()));
        }
    }
    const std::string start = readStart(file, 512).value_or("");
    if (contains(start, fmt::format("\"{}\"", notesFormat))) {
        return refuse("it holds a reviewer's notes, and a report would replace them");
    }
    if ((binaryEnding.empty() || !lowerCase(file.string()).ends_with(binaryEnding)) && isBinary(start)) {
        return refuse("it is a model, a dump or other data, and not an earlier report");
    }
    return {};
}

} // namespace assay

// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/report_target.h"

#include "core/base/encoding.h"
#include "core/base/text.h"

#include <algorithm>

namespace assay {
namespace {

bool isBinaryFile(const fs::path& path)
{
    const auto isControl = [](unsigned char c) { return c < ' ' && (c < '\t' || c > '\r') && c != '\033'; };
    return std::ranges::any_of(decodeText(readStart(path, 512).value_or("")).text, isControl);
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
        if (sources.reads && fs::is_directory(source, ignored) && sources.reads(fs::canonical(source, ignored), file)) {
            return refuse(fmt::format("it is read with {}, and a report would replace it", source.string()));
        }
    }
    if ((binaryEnding.empty() || !lowerCase(file.string()).ends_with(binaryEnding)) && isBinaryFile(file)) {
        return refuse("it is a model, a dump or other data, and not an earlier report");
    }
    return {};
}

} // namespace assay

// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/report_files.h"

#include "app/cli/console.h"
#include "core/base/report_target.h"
#include "core/kneron/inputs_read.h"
#include "core/submission/inputs_read.h"
#include "core/tensors/inputs_read.h"

#include <nlohmann/json.hpp>

#include <array>

namespace assay::cli {

void ReportFiles::declare(Command& command)
{
    declare(command, Kind::Json, "Also write JSON to this file; with -, print only JSON");
}

Option ReportFiles::declare(Command& command, Kind kind, const std::string& help, const std::string& names)
{
    constexpr std::array usual{"--json", "--csv", "--html", "--markdown", "--junit", "--save-map"};
    return command.reportOption(names.empty() ? usual.at(std::size_t(kind)) : names, m_targets[kind], help);
}

void ReportFiles::spare(const std::string& input) const
{
    for (const auto& [kind, target] : m_targets) {
        checkReports({target}, {input});
    }
}

bool ReportFiles::wants(Kind kind) const
{
    const auto found = m_targets.find(kind);
    return found != m_targets.end() && !found->second.empty();
}

bool ReportFiles::printsText() const
{
    return std::ranges::none_of(m_targets, [](const auto& target) { return target.second == "-"; });
}

void ReportFiles::write(Kind kind, const std::function<std::string()>& make) const
{
    if (!wants(kind)) {
        return;
    }
    if (const std::string& target = m_targets.at(kind); target == "-") {
        printAsIs(make());
    } else {
        orThrow(writeFile(target, make()));
    }
}

void ReportFiles::writeJson(const std::function<Json()>& make) const
{
    write(Kind::Json, [&] { return formatJson(make()); });
}

void checkReports(const std::vector<std::string>& reports, const std::vector<std::string>& arguments,
                  const std::vector<std::string>& outputs)
{
    const auto reads = [](const fs::path& folder, const fs::path& file) {
        return submission::isReadWith(folder, file) || kneron::isReadWith(folder, file);
    };
    const ReportSources sources{{arguments.begin(), arguments.end()}, reads};
    std::error_code ignored;
    const auto placeOf = [&](const fs::path& path) {
        return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
    };
    std::set<fs::path> taken;
    for (const std::string& report : reports) {
        if (report.empty() || report == "-" || fs::is_other(report, ignored)) {
            continue;
        }
        orThrow(checkReportTarget(report, sources));
        if (tensors::isDumpFile(report)) {
            throwFailure("{} is a dump, and a report would replace it. Name another file.", report);
        }
        if (std::ranges::count(outputs, placeOf(report), placeOf) > 0) {
            throwFailure("{} is named for a report and for the command's own output. Give each a file of its own.",
                         report);
        }
        if (!taken.insert(placeOf(report)).second) {
            throwFailure("{} is named for two reports. Give each a file of its own.", report);
        }
    }
}

} // namespace assay::cli

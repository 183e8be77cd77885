// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "app/cli/report_files.h"
#include "core/submission/fix/plan.h"

namespace assay::cli {

/// What the commands that change a submission share: what to do with the plan, which actions to take, and its report.
class PlanArguments {
public:
    using Planner = std::function<Result<submission::Plan>(const submission::FixOptions&, Progress&)>;

    void declare(Command& command);
    /// Whether any of --dry-run, --in-place and --output was given.
    bool saysWhatToDo() const { return m_dryRun || m_inPlace || !m_output.empty(); }
    const ReportFiles& reports() const { return m_reports; }

    /// Plans, carries the plan out, and prints it. It may call `planner` twice. `done` heads what a change in place is
    /// told with, as in "Fixed in place".
    Result<Outcome> run(submission::FixOptions options, const Planner& planner, std::string_view done) const;

private:
    std::string carryOut(submission::Plan& plan, std::string_view done, Progress& progress) const;

    std::string m_output;
    ReportFiles m_reports;
    std::vector<std::string> m_select;
    std::vector<std::string> m_skip;
    bool m_inPlace = false;
    bool m_dryRun = false;
    bool m_verbose = false;
};

} // namespace assay::cli

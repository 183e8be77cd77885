// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "app/cli/command.h"
#include "core/base/json.h"

#include <map>

namespace assay::cli {

/// The options that name a command's reports, and the one way to write them. Before the command runs, each is held
/// against all the files and folders among its other arguments, so that no report replaces an input.
class ReportFiles {
public:
    enum class Kind { Json, Csv, Html, Markdown, Junit, NameMap };

    /// Declares --json.
    void declare(Command& command);
    /// Declares the kind's usual option, or `names` instead.
    Option declare(Command& command, Kind kind, const std::string& help, const std::string& names = {});
    /// Sends a report to standard output if no option says otherwise.
    void printByDefault(Kind kind) { m_targets[kind] = "-"; }

    /// Also holds the reports against an input that was found only later. Throws a Failure.
    void spare(const std::string& input) const;

    bool wants(Kind kind) const;
    /// Whether standard output is left to the text.
    bool printsText() const;

    /// Both call `make` only if that report is wanted, and throw a Failure.
    void write(Kind kind, const std::function<std::string()>& make) const;
    void writeJson(const std::function<Json()>& make) const;

private:
    std::map<Kind, std::string> m_targets;
};

/// Throws a Failure if a report would replace one of the `arguments`, a file that is read with one, a model, a dump,
/// another of the `reports`, or one of the `outputs`, which need not exist yet.
void checkReports(const std::vector<std::string>& reports, const std::vector<std::string>& arguments,
                  const std::vector<std::string>& outputs = {});

} // namespace assay::cli

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "app/cli/command.h"
#include "core/submission/check.h"

namespace assay::cli {

/// The arguments that say which submission to open and how to check it.
class SubmissionArguments {
public:
    void declare(Command& command);
    /// All but TREE, for a command that names its trees itself.
    void declareOptions(Command& command);
    /// Throws a Failure.
    submission::CheckOptions options() const;
    /// Throws a Failure. Prints what opening has to say.
    submission::Submission open(Progress& progress) const { return open(progress, options()); }
    /// The same, for a single check with nothing after it.
    submission::Submission openToCheck(Progress& progress, std::vector<submission::ExtraCheck> extraChecks,
                                       submission::WarningPolicy warnings = {}) const;

private:
    submission::Submission open(Progress& progress, const submission::CheckOptions& options) const;

    std::string m_tree;
    std::string m_input;
    std::string m_rules;
    std::vector<std::string> m_scenariosToSkip;
    bool m_debug = false;
    submission::CheckOptions m_options;
};

} // namespace assay::cli

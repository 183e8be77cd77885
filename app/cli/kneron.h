// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "app/cli/command.h"
#include "app/cli/console.h"

/// The subcommands of `kneron`, and what their files share.
namespace assay::cli {

/// list and status.
void declareKneronSuite(Command& group);
/// compare and ioinfo.
void declareKneronCase(Command& group);
/// noise and import.
void declareKneronInputs(Command& group);

/// Each on a line of standard error, after `label`.
void printSentences(std::string_view label, const std::vector<std::string>& sentences);
/// Columns as wide as their widest cell. The first row is the header; `alignment` has '<' or '>' for each column.
void printColumns(const std::vector<std::vector<std::string>>& rows, std::string_view alignment);

} // namespace assay::cli

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "app/cli/command.h"
#include "core/tensors/open_dump.h"

/// What the commands that open dumps share.
namespace assay::cli {

/// A dump as the command line names it. All but the path may be empty.
struct DumpArguments {
    std::string path;
    std::string type;
    std::string shape;
};

/// Declares --dtype and --shape.
void declareRawOptions(Command& command, DumpArguments& arguments);

/// Throws a Failure.
tensors::OpenOptions openOptionsOf(const DumpArguments& arguments);
/// Throws it as a Failure, which names the options for raw files if they would help.
[[noreturn]] void throwOpenError(const tensors::OpenError& cause);

/// Throws a Failure.
tensors::Dump openNamedDump(const DumpArguments& arguments, Progress& progress);

} // namespace assay::cli

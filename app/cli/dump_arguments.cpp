// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/dump_arguments.h"

#include "core/base/text.h"

namespace assay::cli {

void declareRawOptions(Command& command, DumpArguments& arguments)
{
    command.option("--dtype", arguments.type, "The element type of raw files, such as float32").valueName("TYPE");
    command.option("--shape", arguments.shape, "The shape of raw and text files, such as 1,8,24,24; one may be -1")
        .valueName("DIMS");
}

tensors::OpenOptions openOptionsOf(const DumpArguments& arguments)
{
    tensors::OpenOptions options;
    if (!arguments.type.empty()) {
        options.type = tensors::parseType(arguments.type);
        if (!options.type) {
            std::vector<std::string> names;
            for (const tensors::ElementType type : tensors::elementTypes()) {
                names.emplace_back(typeName(type));
            }
            throwFailure("'{}' is not an element type. The types are {}.", arguments.type, join(names, ", "));
        }
    }
    if (!arguments.shape.empty()) {
        options.shape = orThrow(tensors::parseShape(arguments.shape));
    }
    return options;
}

void throwOpenError(const tensors::OpenError& cause)
{
    Error error = cause;
    if (cause.needsType) {
        error.advice += std::string(error.advice.empty() ? "" : " ") + "The options for that are --dtype and --shape.";
    }
    throw Failure(error);
}

tensors::Dump openNamedDump(const DumpArguments& arguments, Progress& progress)
{
    auto dump = tensors::openDump(arguments.path, openOptionsOf(arguments), progress);
    if (!dump) {
        throwOpenError(dump.error());
    }
    return std::move(*dump);
}

} // namespace assay::cli

// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/console.h"
#include "app/cli/dump_arguments.h"
#include "app/cli/model_arguments.h"
#include "app/cli/report_files.h"
#include "core/base/text.h"
#include "core/runtime/dump_files.h"

#include <nlohmann/json.hpp>

namespace assay::cli {
namespace {

struct DumpModelArguments {
    std::string model;
    ModelArguments running;
    DumpArguments raw;
    std::string output;
    bool optimise = false;
    ReportFiles reports;
};

Json receiptJson(const runtime::DumpReceipt& receipt)
{
    Json dumps = Json::array();
    for (const runtime::WrittenDump& dump : receipt.dumps) {
        dumps.push_back(
            {{"path", dump.path.string()}, {"input", dump.input}, {"layers", dump.layers}, {"bytes", dump.bytes}});
    }
    return {{"runtime", receipt.runtimeVersion}, {"dumps", std::move(dumps)}, {"notes", receipt.notes}};
}

Result<Outcome> dumpModel(const DumpModelArguments& arguments)
{
    runtime::DumpJob job{arguments.model, inputChoiceOf(arguments.running), arguments.output, arguments.optimise,
                         runtimeSettingsOf(arguments.running)};
    job.input.raw = openOptionsOf(arguments.raw);
    const runtime::DumpReceipt receipt = [&] {
        ConsoleProgress progress;
        return orThrow(writeDumps(job, progress));
    }();
    if (arguments.reports.printsText()) {
        for (const runtime::WrittenDump& dump : receipt.dumps) {
            printLine(printable(fmt::format("Wrote {} ({}) to {}, computed by ONNX Runtime {}.",
                                            counted(dump.layers, "layer"), formatBytes(dump.bytes), dump.path.string(),
                                            receipt.runtimeVersion)));
        }
    }
    std::ranges::for_each(receipt.notes, printMessage);
    arguments.reports.writeJson([&] { return receiptJson(receipt); });
    return Outcome::Sound;
}

void declareDump(Command& program)
{
    const auto arguments = std::make_shared<DumpModelArguments>();
    Command command = program.subcommand("dump", "Run an ONNX model, and write every layer");
    command.option("MODEL", arguments->model, "The .onnx file").required();
    declareModelOptions(command, arguments->running);
    declareRawOptions(command, arguments->raw);
    command.outputOption("-o,--output", arguments->output, "The .npz file; with several inputs, a folder for one each")
        .valueName("PATH")
        .required();
    command.flag("--optimise", arguments->optimise, "Let the runtime fuse operators, and write the layers that remain");
    arguments->reports.declare(command);
    command.run([arguments] { return dumpModel(*arguments); });
}

const Registration dumpRegistration(52, declareDump);

} // namespace
} // namespace assay::cli

// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/console.h"
#include "app/cli/dump_arguments.h"
#include "app/cli/report_files.h"
#include "core/base/text.h"
#include "core/tensors/listing.h"

#include <nlohmann/json.hpp>

namespace assay::cli {
namespace {

struct LayersArguments {
    DumpArguments dump;
    ReportFiles reports;
};

void printLayerListing(const tensors::Dump& dump, const std::vector<tensors::LayerSummary>& summaries)
{
    constexpr std::size_t widestName = 60;
    std::size_t width = 5;
    for (const tensors::Layer& layer : dump.layers) {
        width = std::min(widestName, std::max(width, layer.name.size()));
    }
    const auto row = [&](const auto&... cells) { return fmt::format("{:{}}  {:8}  {:20}  {:>13}  {}", cells...); };
    printLine(styled(Style::Bold, row("Layer", width, "Type", "Shape", "Sum", "First values")));
    std::optional<std::size_t> run;
    for (const tensors::LayerSummary& summary : summaries) {
        const tensors::Layer& layer = *summary.layer;
        if (!dump.runs.empty() && std::exchange(run, layer.run) != layer.run) {
            printLine(styled(Style::Muted, "Run " + printable(dump.runs[layer.run].name())));
        }
        if (summary.problem.empty()) {
            printLine(row(printable(layer.name), width, typeName(layer.type), tensors::formatShape(layer.shape),
                          fmt::format("{:.7g}", summary.sum), join(summary.first, ", ")));
        } else {
            printLine(fmt::format("{:{}}  {}", printable(layer.name), width,
                                  styled(Style::Error, printable(summary.problem))));
        }
    }
    printLine(fmt::format("{} ({})", counted(summaries.size(), "layer"), dump.format));
}

Result<Outcome> listLayers(const LayersArguments& arguments)
{
    std::optional<ConsoleProgress> progress(std::in_place);
    const tensors::Dump dump = openNamedDump(arguments.dump, *progress);
    const auto summaries = orThrow(summariseLayers(dump, *progress));
    progress.reset();
    if (arguments.reports.printsText()) {
        printLayerListing(dump, summaries);
    }
    for (const std::string& note : dump.notes) {
        printMessage(printable(note));
    }
    arguments.reports.writeJson([&] { return listingJson(dump, summaries); });
    const bool sound = std::ranges::all_of(summaries, &std::string::empty, &tensors::LayerSummary::problem);
    return sound ? Outcome::Sound : Outcome::HasErrors;
}

void declareLayers(Command& program)
{
    const auto arguments = std::make_shared<LayersArguments>();
    Command command = program.subcommand("layers", "List the layers of a dump");
    command.option("DUMP", arguments->dump.path, "A file or folder of layers").required();
    declareRawOptions(command, arguments->dump);
    arguments->reports.declare(command);
    command.run([arguments] { return listLayers(*arguments); });
}

const Registration layersRegistration(51, declareLayers);

} // namespace
} // namespace assay::cli

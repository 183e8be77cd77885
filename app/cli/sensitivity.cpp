// SPDX-License-Identifier: GPL-3.0-only
#include "core/mixing/sensitivity.h"

#include "app/cli/console.h"
#include "app/cli/dump_arguments.h"
#include "app/cli/model_arguments.h"
#include "app/cli/report_files.h"
#include "core/base/text.h"
#include "core/mixing/excerpt.h"

#include <nlohmann/json.hpp>

namespace assay::cli {
namespace {

using mixing::Sensitivity;

struct SensitivityArguments {
    std::string reference;
    std::string quantised;
    ModelArguments running;
    DumpArguments raw;
    std::optional<std::int64_t> keep;
    std::vector<std::string> layers;
    std::string output;
    bool verbose = false;
    ReportFiles reports;
};

runtime::Models sensitivityModels(const SensitivityArguments& arguments, Progress& progress)
{
    runtime::Models models{.reference = orThrow(graph::Model::read(arguments.reference)),
                           .candidate = orThrow(graph::Model::read(arguments.quantised)),
                           .settings = runtimeSettingsOf(arguments.running)};
    runtime::InputChoice input = inputChoiceOf(arguments.running);
    input.raw = openOptionsOf(arguments.raw);
    if (!arguments.output.empty()) {
        ReportSources sources{mixing::filesOf(models)};
        sources.paths.insert(sources.paths.end(), input.files.begin(), input.files.end());
        orThrow(mixing::checkModelTarget(arguments.output, sources));
    }
    models.feeds = orThrow(makeFeeds(*models.reference, input, progress));
    return models;
}

mixing::LayerSet layersNamed(const Sensitivity& ranking, const std::vector<std::string>& wanted)
{
    std::vector<std::string> names;
    for (const mixing::MixableLayer& layer : ranking.mixer().layers()) {
        names.push_back(layer.tensor.name);
    }
    mixing::LayerSet kept;
    for (const std::string& name : wanted) {
        const auto found = std::ranges::find(names, name);
        if (found == names.end()) {
            throwFailure("No quantised layer is called {}. The nearest name is {}.", name, nearestName(name, names));
        }
        kept.insert(found - names.begin());
    }
    return kept;
}

void printCosts(const Sensitivity& ranking, const Sensitivity::Choice& choice, bool all)
{
    constexpr std::size_t usuallyShown = 15;
    printLine(styled(Style::Muted, "The output's SNR with only one layer quantised. The lowest costs most."));
    printLine(styled(Style::Bold, fmt::format("{:>10}  {:5}  Layer", "SNR", "Float")));
    std::size_t shown = 0;
    for (const Sensitivity::Cost& cost : ranking.costs()) {
        if (const bool kept = choice.kept.contains(cost.layer); all || kept || shown < usuallyShown) {
            const mixing::MixableLayer& layer = ranking.layer(cost.layer);
            printLine(printable(fmt::format("{:>10}  {:5}  {} ({})", mixing::formatOutputSnr(cost.snr),
                                            kept ? "yes" : "", layer.tensor.name, join(layer.operators, ", "))));
            ++shown;
        }
    }
    if (shown < ranking.costs().size()) {
        printLine(fmt::format("And {} more, which -v lists.", ranking.costs().size() - shown));
    }
    printLine();
    printLine(styled(Style::Bold, ranking.describe(choice)));
    if (!choice.kept.empty()) {
        printLine(printable("Nodes to exclude from quantisation: " + join(ranking.nodesOf(choice.kept), ", ")));
    }
}

Result<Outcome> rankLayers(const SensitivityArguments& arguments)
{
    const std::int64_t keep = arguments.keep.value_or(Sensitivity::usualKeep);
    if (keep < 0) {
        return fail("--keep takes a number of 0 or more.");
    }
    std::optional<ConsoleProgress> progress(std::in_place);
    const auto ranking = orThrow(Sensitivity::rank(sensitivityModels(arguments, *progress), *progress));
    const auto choice =
        orThrow(arguments.layers.empty() ? ranking->propose(keep, *progress)
                                         : ranking->measure(layersNamed(*ranking, arguments.layers), *progress));
    if (!arguments.output.empty()) {
        orThrow(writeFile(arguments.output, ranking->mixer().mix(choice.kept)));
    }
    progress.reset();
    if (arguments.reports.printsText()) {
        printCosts(*ranking, choice, arguments.verbose);
    }
    if (arguments.layers.empty() && std::ssize(choice.kept) < std::min(keep, std::ssize(ranking->costs()))) {
        printMessage(
            fmt::format("The {} costliest layers together measure no better than none, so fewer are kept.", keep));
    }
    if (!arguments.output.empty()) {
        printMessage(fmt::format("Wrote {}.", arguments.output));
    }
    arguments.reports.writeJson([&] { return ranking->json(choice); });
    arguments.reports.write(ReportFiles::Kind::Csv, [&] { return ranking->csv(choice); });
    return Outcome::Sound;
}

void declareSensitivity(Command& program)
{
    const auto arguments = std::make_shared<SensitivityArguments>();
    Command command =
        program.subcommand("sensitivity", "Find the layers of a quantised model that should stay in float");
    command.option("-r,--reference", arguments->reference, "The float model").valueName("FLOAT.onnx").required();
    command.option("-f,--candidate", arguments->quantised, "Its quantised form, with QDQ nodes")
        .valueName("INT8.onnx")
        .required();
    declareModelOptions(command, arguments->running);
    declareRawOptions(command, arguments->raw);
    const Option keep =
        command.option("--keep", arguments->keep, "Keep at most this many layers in float (default 5)").valueName("N");
    command.option("--layer", arguments->layers, "Keep this layer in float instead; may be repeated")
        .valueName("NAME")
        .excludes(keep);
    command.outputOption("-o,--output", arguments->output, "Write the mixed model").valueName("MIXED.onnx");
    command.flag("-v,--verbose", arguments->verbose, "List every layer");
    arguments->reports.declare(command, ReportFiles::Kind::Csv, "Also write the layers as CSV");
    arguments->reports.declare(command);
    command.run([arguments] { return rankLayers(*arguments); });
}

const Registration sensitivityRegistration(53, declareSensitivity);

} // namespace
} // namespace assay::cli

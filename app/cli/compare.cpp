// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/compare_text.h"
#include "app/cli/console.h"
#include "app/cli/dump_arguments.h"
#include "app/cli/model_arguments.h"
#include "app/cli/report_files.h"
#include "core/compare/reports.h"
#include "core/mixing/excerpt.h"
#include "core/sources/request.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace assay::cli {
namespace {

struct CompareArguments {
    DumpArguments reference;
    DumpArguments candidate;
    std::string baseline;
    compare::RunChoice runs;
    bool pool = false;
    std::string slice;
    std::string model;
    std::string candidateModel;
    bool noReplay = false;
    ModelArguments running;
    std::optional<double> tolerance;
    std::optional<double> atol;
    std::string match;
    std::string map;
    std::string scales;
    std::string layout;
    std::string order;
    std::optional<std::int64_t> channelAxis;
    compare::Gates gates;
    bool verbose = false;
    std::optional<std::int64_t> top;
    std::string excerpt;
    ReportFiles reports;
};

void checkCompareArguments(const CompareArguments& arguments)
{
    if (arguments.top.value_or(0) < 0) {
        throwFailure("--top takes a number of 0 or more.");
    }
    if (arguments.reference.path.empty() || arguments.candidate.path.empty()) {
        throwFailure("The name of a dump is empty.");
    }
    // No figure is over NaN, so such a gate would pass everything.
    if (!(arguments.gates.maxErrorRate.value_or(0) >= 0) || std::isnan(arguments.gates.minSnr.value_or(0))) {
        throwFailure("--max-error-rate takes a percentage of 0 or more, and --min-snr a number of decibels.");
    }
}

compare::Options compareOptionsOf(const CompareArguments& arguments)
{
    compare::Options options;
    options.tolerance = {arguments.tolerance.value_or(options.tolerance.percent), arguments.atol.value_or(0)};
    if (!arguments.match.empty()) {
        const auto& names = compare::matchModeNames;
        options.match = static_cast<compare::MatchMode>(std::ranges::find(names, arguments.match) - names.begin());
    }
    options.findLayouts = arguments.layout != "stored";
    options.slices = orThrow(compare::parseSlices(arguments.slice));
    if (!arguments.map.empty()) {
        options.map = orThrow(compare::readNameMap(arguments.map));
    }
    if (!arguments.scales.empty()) {
        options.scales = orThrow(compare::readScales(arguments.scales));
    }
    if (arguments.channelAxis) {
        options.channelAxis = static_cast<int>(std::clamp<std::int64_t>(*arguments.channelAxis, INT_MIN, INT_MAX));
    }
    for (const auto side : {compare::OrderSource::Reference, compare::OrderSource::Candidate}) {
        if (arguments.order == orderName(side)) {
            options.order = side;
        }
    }
    return options;
}

compare::Inputs compareInputsOf(const CompareArguments& arguments, Progress& progress)
{
    DumpArguments candidate = arguments.candidate;
    candidate.type = candidate.type.empty() ? arguments.reference.type : candidate.type;
    candidate.shape = candidate.shape.empty() ? arguments.reference.shape : candidate.shape;
    sources::DumpRequest request{{{{arguments.reference.path, openOptionsOf(arguments.reference)},
                                   {candidate.path, openOptionsOf(candidate)},
                                   {arguments.baseline, openOptionsOf(candidate)}}},
                                 arguments.model,
                                 arguments.pool ? sources::Pooling::Yes : sources::Pooling::No};
    request.candidateModel = arguments.candidateModel;
    request.replay = !arguments.noReplay;
    request.input = inputChoiceOf(arguments.running);
    request.input.raw = request.dumps[sources::Reference].options;
    request.runtime = runtimeSettingsOf(arguments.running);
    auto inputs = openInputs(request, progress);
    if (!inputs) {
        throwOpenError(inputs.error());
    }
    compare::RunChoice runs = arguments.runs;
    return orThrow(chooseRuns(std::move(*inputs), runs));
}

void writeCompareReports(const CompareArguments& arguments, const compare::Comparison& comparison,
                         const std::vector<compare::Breach>& breaches)
{
    arguments.reports.writeJson([&] {
        Json report = jsonReport(comparison);
        if (arguments.gates.any()) {
            report["breaches"] = breachesJson(comparison, breaches);
        }
        return report;
    });
    arguments.reports.write(ReportFiles::Kind::Csv, [&] { return csvReport(comparison); });
    arguments.reports.write(ReportFiles::Kind::NameMap, [&] { return formatNameMap(mapOfPairs(comparison)); });
    arguments.reports.write(ReportFiles::Kind::Html, [&] {
        Progress progress;
        return orThrow(htmlReport(comparison, progress));
    });
}

ReportSources sourcesOf(const CompareArguments& arguments)
{
    ReportSources sources{{arguments.reference.path, arguments.candidate.path, arguments.baseline, arguments.model,
                           arguments.candidateModel, arguments.map, arguments.scales},
                          [](const fs::path& folder, const fs::path& file) { return liesIn(file, folder); }};
    std::ranges::copy(arguments.running.inputs, std::back_inserter(sources.paths));
    return sources;
}

void saveSuspect(const CompareArguments& arguments, const compare::Comparison& comparison)
{
    const fs::path target = arguments.excerpt;
    const auto suspect = comparison.diagnosis.startsAt;
    if (!suspect) {
        return printMessage(fmt::format("No layer is a suspect, so {} was not written.", target.string()));
    }
    Progress progress;
    orThrow(mixing::saveExcerpt(comparison, *suspect, target, sourcesOf(arguments), progress));
    printMessage(fmt::format("Wrote {} and {}.", target.string(), mixing::inputsFileOf(target).string()));
}

Result<Outcome> runCompare(const CompareArguments& arguments)
{
    checkCompareArguments(arguments);
    if (!arguments.excerpt.empty()) {
        orThrow(mixing::checkExcerptTarget(arguments.excerpt, sourcesOf(arguments)));
    }
    const compare::Comparison comparison = [&] {
        compare::Options options = compareOptionsOf(arguments);
        ConsoleProgress progress;
        return orThrow(compareDumps(compareInputsOf(arguments, progress), std::move(options), progress));
    }();
    const std::vector<compare::Breach> breaches = checkGates(comparison, arguments.gates);
    if (arguments.reports.printsText()) {
        printLayerLines(comparison, arguments.tolerance.has_value(),
                        arguments.verbose ? arguments.top.value_or(INT64_MAX) : 0);
    }
    printDiagnosis(comparison, arguments.verbose);
    printBreaches(comparison, breaches);
    writeCompareReports(arguments, comparison, breaches);
    if (!arguments.excerpt.empty()) {
        saveSuspect(arguments, comparison);
    }
    return comparison.comparedAnything() && breaches.empty() ? Outcome::Sound : Outcome::HasErrors;
}

void declareCompareInputs(Command& command, CompareArguments& arguments)
{
    command
        .option("-r,--reference,--reference_feature", arguments.reference.path,
                "The dump or ONNX model that is taken to be right")
        .valueName("DUMP")
        .required();
    command.option("-f,--candidate,--feature", arguments.candidate.path, "The dump or ONNX model to judge")
        .valueName("DUMP")
        .required();
    command.option("--baseline", arguments.baseline, "A candidate that is known to be good").valueName("DUMP");
    command.flag("--pool", arguments.pool, "Each side is a folder with one dump for each input");
    command.option("--model", arguments.model, "The reference's ONNX model, for the order and each layer's own error")
        .valueName("FILE");
    command
        .option("--candidate-model", arguments.candidateModel,
                "The ONNX model that the device ran, such as the int8 one")
        .valueName("FILE");
    command.flag("--no-replay", arguments.noReplay, "Take only the order and the graph from a model");
    declareModelOptions(command, arguments.running);
    command.option("--reference-run", arguments.runs.reference, "RUNNER or RUNNER/ITERATION, in a file of several")
        .valueName("NAME");
    command.option("--candidate-run", arguments.runs.candidate, "The same for the candidate").valueName("NAME");
    command.option("--baseline-run", arguments.runs.baseline, "The same for the baseline").valueName("NAME");
    declareRawOptions(command, arguments.reference);
    command.option("--candidate-dtype", arguments.candidate.type, "--dtype for the candidate alone").valueName("TYPE");
    command.option("--candidate-shape", arguments.candidate.shape, "--shape for the candidate alone").valueName("DIMS");
}

void declareCompareRules(Command& command, CompareArguments& arguments)
{
    command.option("-e,--error", arguments.tolerance, "The tolerance for each value (default 10)").valueName("PERCENT");
    command.option("--atol", arguments.atol, "A value this near the reference passes too").valueName("X");
    command.option("--match", arguments.match, "How to pair layers; auto turns to values if names pair under half")
        .oneOf({compare::matchModeNames.begin(), compare::matchModeNames.end()});
    command.option("--map", arguments.map, "Pairs of names, as two columns or JSON").valueName("FILE");
    command.option("--scales", arguments.scales, "The scale and zero point of each layer of integer codes")
        .valueName("FILE");
    command.option("--layout", arguments.layout, "stored never transposes the candidate").oneOf({"auto", "stored"});
    command.option("--order", arguments.order, "Take this dump's order as that of execution")
        .oneOf({"auto", "reference", "candidate"});
    command.option("--channel-axis", arguments.channelAxis, "Of the reference's 4-D layers (default: from the shapes)")
        .valueName("N");
    command.option("--slice", arguments.slice, "Judge only a part of the layers, such as token=0:12").valueName("SPEC");
    command.option("--max-error-rate", arguments.gates.maxErrorRate, "Exit 1 if a layer's error rate is higher")
        .valueName("PERCENT");
    command.option("--min-snr", arguments.gates.minSnr, "Exit 1 if a layer's SNR is lower").valueName("DB");
    command.flag("--require-all", arguments.gates.requireAll, "Exit 1 if the candidate lacks a layer");
}

void declareCompare(Command& program)
{
    const auto arguments = std::make_shared<CompareArguments>();
    Command command = program.subcommand("compare", "Compare two dumps of layers, and name where they start to differ");
    declareCompareInputs(command, *arguments);
    declareCompareRules(command, *arguments);
    command.flag("-v,--verbose", arguments->verbose, "Print the values that fail, and all names that differ");
    command.option("-t,--top", arguments->top, "With -v, at most this many values of each layer").valueName("N");
    arguments->reports.declare(command, ReportFiles::Kind::Csv, "Also write the figures as CSV");
    arguments->reports.declare(command, ReportFiles::Kind::Html, "Also write a report with plots and heat maps");
    arguments->reports.declare(command, ReportFiles::Kind::NameMap,
                               "Also write the pairs, to correct and pass as --map");
    command
        .outputOption("--save-suspect", arguments->excerpt,
                      "Write the layers up to the first suspect, and their inputs")
        .valueName("FILE.onnx");
    arguments->reports.declare(command);
    command.run([arguments] { return runCompare(*arguments); });
}

const Registration compareRegistration(50, declareCompare);

} // namespace
} // namespace assay::cli

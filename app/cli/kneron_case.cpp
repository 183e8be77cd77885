// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/kneron.h"
#include "app/cli/report_files.h"
#include "core/base/text.h"
#include "core/compare/reports.h"
#include "core/kneron/case/case_report.h"
#include "core/kneron/model/ioinfo.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace assay::cli {
namespace {

struct KneronCaseArguments {
    std::vector<std::string> paths;
    std::string model;
    std::string mode;
    std::string input;
    std::string shapes;
    std::string radix;
    kneron::CaseGates gates;
    bool channels = false;
    bool noDiagnosis = false;
    ReportFiles reports;
};

struct ReportedCase : kneron::MeasuredCase {
    bool diagnosed = false;
    std::string html;
};

ReportedCase measureKneronCase(const KneronCaseArguments& arguments)
{
    ConsoleProgress progress;
    const kneron::CaseRequest request{{arguments.paths.begin(), arguments.paths.end()},
                                      arguments.mode,
                                      arguments.input,
                                      {arguments.shapes, arguments.radix}};
    kneron::TestCase found = orThrow(openCase(request, progress));
    const auto& modes = found.modes;
    if (modes.size() > 1 && arguments.mode.empty() && (arguments.gates.minSnr || arguments.gates.requireAll)) {
        throwFailure("A gate tests one mode, and {} has {}. Choose one with --mode.", found.name, join(modes, ", "));
    }
    const kneron::MeasureOptions options{.channelsOfRuns = arguments.reports.wants(ReportFiles::Kind::Json),
                                         .diagnose = !arguments.noDiagnosis};
    ReportedCase measured{orThrow(measureCase(std::move(found), options, progress))};
    measured.diagnosed = options.diagnose && worstLayer(measured.layers);
    if (measured.diagnosed && arguments.reports.wants(ReportFiles::Kind::Html)) {
        measured.html = orThrow(htmlReport(measured.comparison, progress));
    }
    return measured;
}

void printKneronLayers(const ReportedCase& measured, bool channels)
{
    using State = kneron::LayerFigures::State;
    std::vector<std::vector<std::string>> rows{
        {"Layer", "Shape", "Bits", "Radix", "Scale", "SNR dB", "Steps", "At limit"}};
    const auto addRow = [&](const std::string& name, const std::string& shape, const kneron::FactTexts& facts) {
        rows.push_back({name, shape, facts.bits, facts.radix, facts.scale, facts.snr, facts.steps, facts.atLimit});
    };
    for (std::size_t index = 0; index < measured.layers.size(); ++index) {
        const kneron::LayerInfo& layer = measured.found->layers[index];
        const kneron::LayerFigures& figures = measured.layers[index].pooled;
        if (figures.state == State::NotDumped && layer.iteration) {
            continue;
        }
        auto facts = factTexts(layer, figures.sums);
        facts.snr = figures.state == State::Compared ? facts.snr : std::string(stateName(figures.state));
        addRow(layer.name(), layer.info.shape ? tensors::formatShape(*layer.info.shape) : "", facts);
        for (std::size_t channel = 0; channels && channel < figures.channels.size(); ++channel) {
            addRow(fmt::format("  channel {}", channel), "", factTexts(layer, figures.channels[channel], channel));
        }
    }
    printLine(printable(fmt::format("{}: {}", measured.found->name, describeRuns(*measured.found))));
    printColumns(rows, "<<>>>>>>");
    if (const auto worst = worstLayer(measured.layers)) {
        printLine(printable(fmt::format("Lowest SNR: {} dB at {}",
                                        kneron::formatSnr(measured.layers[*worst].pooled.sums.snr()),
                                        measured.found->layers[*worst].name())));
    }
    if (measured.diagnosed) {
        printLine(styled(Style::Bold, printable(measured.comparison.diagnosis.headline)));
    }
}

Result<Outcome> compareKneronCase(const KneronCaseArguments& arguments)
{
    if (arguments.gates.minSnr && std::isnan(*arguments.gates.minSnr)) {
        return fail("--min-snr needs a number of dB.");
    }
    const ReportedCase measured = measureKneronCase(arguments);
    const kneron::TestCase& found = *measured.found;
    const auto problems = problemsOf(found, measured.layers);
    const auto breaches = breachesOf(found, measured.layers, arguments.gates);
    if (arguments.reports.printsText()) {
        printKneronLayers(measured, arguments.channels);
    }
    orThrow(flushOutput());
    if (found.modes.size() > 1 && arguments.mode.empty()) {
        printSentences("Note", {fmt::format("Of {}, this is the first. --mode chooses.", join(found.modes, ", "))});
    }
    printSentences("Note", notesOf(found, measured.layers));
    printSentences("Error", problems);
    printSentences("Failed", breaches);
    arguments.reports.write(ReportFiles::Kind::Csv, [&] { return caseCsv(found, measured.layers); });
    if (!measured.html.empty()) {
        arguments.reports.write(ReportFiles::Kind::Html, [&] { return measured.html; });
    }
    arguments.reports.writeJson([&] {
        Json json = caseJson(found, measured.layers);
        json["breaches"] = breaches;
        json["diagnosis"] = measured.diagnosed ? jsonReport(measured.comparison)["diagnosis"] : Json();
        return json;
    });
    return problems.empty() && breaches.empty() ? Outcome::Sound : Outcome::HasErrors;
}

Result<Outcome> printKneronIoinfo(const KneronCaseArguments& arguments)
{
    const auto info = orThrow(kneron::ioinfoOf(arguments.model, {.radix = arguments.radix}));
    if (arguments.reports.printsText()) {
        printAsIs(info.text);
    }
    arguments.reports.write(ReportFiles::Kind::Json, [&] { return info.text; });
    printSentences("Note", info.notes);
    return Outcome::Sound;
}

} // namespace

void declareKneronCase(Command& group)
{
    const auto arguments = std::make_shared<KneronCaseArguments>();

    Command compare = group.subcommand("compare", "Compare a case's fixed-point dumps with float, layer by layer");
    compare.option("CASE", arguments->paths, "A case, or the folders of a float run and a fixed-point run").required();
    compare.option("--input", arguments->input, "Only this input, such as in_0000.txt (default: pool all)")
        .valueName("NAME");
    compare.option("--mode", arguments->mode, "Which fixed-point runs, such as 720, if there are several")
        .valueName("NAME");
    compare.option("--shapes", arguments->shapes, "The shape file, .bie or ONNX model (default: look for one)")
        .valueName("FILE");
    compare.flag("--channels", arguments->channels, "Also print each channel");
    compare.option("--min-snr", arguments->gates.minSnr, "Exit 1 if a layer's SNR is lower").valueName("DB");
    compare.flag("--require-all", arguments->gates.requireAll, "Exit 1 if a layer is dumped in only one of the runs");
    const Option quick =
        compare.flag("--no-diagnosis", arguments->noDiagnosis, "Do not look for the layer where the error starts");
    arguments->reports.declare(compare, ReportFiles::Kind::Csv, "Write a row for each layer");
    arguments->reports.declare(compare, ReportFiles::Kind::Html, "Write a page with the diagnosis and heat maps")
        .excludes(quick);
    compare.run([arguments] { return compareKneronCase(*arguments); });

    Command ioinfo = group.subcommand("ioinfo", "Print a model's inputs and outputs as ioinfo JSON");
    ioinfo.option("CASE_OR_MODEL", arguments->model, "A case, a shape file, a .bie or an ONNX model").required();
    ioinfo.run([arguments] { return printKneronIoinfo(*arguments); });

    for (Command* command : {&compare, &ioinfo}) {
        command->option("--radix", arguments->radix, "The radix file (default: look for one)").valueName("FILE");
        arguments->reports.declare(*command);
    }
}

} // namespace assay::cli

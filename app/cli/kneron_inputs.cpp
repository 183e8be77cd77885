// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/kneron.h"
#include "app/cli/report_files.h"
#include "core/base/text.h"
#include "core/kneron/inputs/import.h"
#include "core/kneron/inputs/noise.h"

#include <nlohmann/json.hpp>

namespace assay::cli {
namespace {

struct KneronInputArguments {
    std::string folder;
    std::vector<std::string> levels;
    std::optional<std::int64_t> seed;
    std::vector<std::string> dumps;
    bool overwrite = false;
    bool ignoreModel = false;
    ReportFiles reports;
};

std::string inKneronCase(const fs::path& inputFolder)
{
    return ("input" / inputFolder.filename()).string();
}

Result<Outcome> addKneronNoise(const KneronInputArguments& arguments)
{
    kneron::NoiseRequest request{{}, static_cast<std::uint64_t>(arguments.seed.value_or(0)), arguments.overwrite};
    for (const std::string& text : arguments.levels) {
        const auto level = parseNumber(text);
        if (!level) {
            return fail("--level takes numbers, such as 3 or 0.5, and \"{}\" is not one.", text);
        }
        request.levels.push_back(*level);
    }
    const auto folders = [&] {
        ConsoleProgress progress;
        return orThrow(addNoise(arguments.folder, request, progress));
    }();
    Json json = {{"seed", arguments.seed.value_or(0)}, {"folders", Json::array()}};
    for (const kneron::NoisyFolder& noisy : folders) {
        json["folders"].push_back({{"source", inKneronCase(noisy.source)},
                                   {"folder", inKneronCase(noisy.folder)},
                                   {"level", noisy.level},
                                   {"range", noisy.range},
                                   {"sigma", noisy.sigma},
                                   {"files", noisy.files},
                                   {"written", noisy.written}});
        if (!noisy.written) {
            printSentences("Kept", {noisy.folder.string() + " exists. Add --overwrite to replace it."});
        } else if (arguments.reports.printsText()) {
            printLine(printable(fmt::format("{}: {}, sigma {}", noisy.folder.string(), counted(noisy.files, "file"),
                                            formatNumber(noisy.sigma))));
        }
    }
    arguments.reports.writeJson([&] { return json; });
    return Outcome::Sound;
}

Result<Outcome> importKneronInputs(const KneronInputArguments& arguments)
{
    const kneron::ImportRequest request{
        {arguments.dumps.begin(), arguments.dumps.end()}, arguments.overwrite, arguments.ignoreModel};
    const auto imported = [&] {
        ConsoleProgress progress;
        return orThrow(importInputs(arguments.folder, request, progress));
    }();
    Json json = {{"inputs", Json::array()}, {"notes", imported.notes}};
    for (const kneron::ImportedInput& input : imported.inputs) {
        json["inputs"].push_back({{"name", input.name},
                                  {"folder", inKneronCase(input.folder)},
                                  {"samples", input.samples},
                                  {"values", input.valuesEach}});
        if (arguments.reports.printsText()) {
            printLine(printable(fmt::format("{}: {} of \"{}\", with {} each", input.folder.string(),
                                            counted(input.samples, "sample"), input.name,
                                            counted(input.valuesEach, "value"))));
        }
    }
    printSentences("Note", imported.notes);
    arguments.reports.writeJson([&] { return json; });
    return Outcome::Sound;
}

} // namespace

void declareKneronInputs(Command& group)
{
    const auto arguments = std::make_shared<KneronInputArguments>();

    Command noise = group.subcommand("noise", "Write a case's inputs again with normal noise");
    noise.option("CASE", arguments->folder, "The case's folder").required();
    noise.listOption("--level", arguments->levels, "Sigma is the inputs' range times L / 768; 3 is one 8-bit step")
        .valueName("L")
        .required();
    noise.option("--seed", arguments->seed, "The same seed gives the same files (default 0)").valueName("N");
    noise.run([arguments] { return addKneronNoise(*arguments); });

    Command importing = group.subcommand("import", "Write arrays into a case's input folders");
    importing.option("CASE", arguments->folder, "The case's folder").required();
    importing.option("DUMP", arguments->dumps, "Dumps in any format, .pkl.xz files or capture folders").required();
    importing.flag("--ignore-model", arguments->ignoreModel, "Do not go by the names and shapes of the model's inputs");
    importing.run([arguments] { return importKneronInputs(*arguments); });

    for (Command* command : {&noise, &importing}) {
        command->flag("--overwrite", arguments->overwrite, "Replace input folders that exist");
        arguments->reports.declare(*command);
    }
}

} // namespace assay::cli

// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/case/test_case.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/kneron/case/layer_values.h"
#include "core/kneron/folders.h"
#include "core/kneron/suite/suite.h"

#include <algorithm>

namespace assay::kneron {
namespace {

RunFolder namedRun(const fs::path& folder)
{
    RunFolder run = orThrow(RunFolder::read(folder));
    if (run.empty()) {
        throwFailure("{} is not a run: it holds no layer_*_fl.txt files. Choose a folder such as mode_float or "
                     "mode_720_piano.",
                     folder.string());
    }
    return run;
}

Mode modeOfTwoRuns(const fs::path& first, const fs::path& second, std::vector<std::string>& notes)
{
    RunPair pair{{}, namedRun(first), namedRun(second)};
    if (pair.reference.isFixedPoint() && !pair.fixed.isFixedPoint()) {
        std::swap(pair.reference, pair.fixed);
        notes.push_back(fmt::format("{} is the float run, so it is the reference.", second.string()));
    } else if (pair.reference.isFixedPoint()) {
        notes.emplace_back("The reference is a fixed-point run too: its values are dequantised codes, not float.");
    }
    pair.input = pair.fixed.path().parent_path().filename().string();
    const std::string otherInput = pair.reference.path().parent_path().filename().string();
    if (otherInput != pair.input && otherInput.ends_with(".txt") && pair.input.ends_with(".txt")) {
        notes.push_back(fmt::format("The two runs are for different inputs, {} and {}.", otherInput, pair.input));
    }
    return {pair.fixed.path().filename().string(), {pair}};
}

std::vector<Mode> modesOf(const std::vector<fs::path>& paths, TestCase& found, Progress& progress)
{
    if (paths.size() == 2) {
        return {modeOfTwoRuns(paths[0], paths[1], found.notes)};
    }
    const fs::path& folder = paths[0];
    const auto below = orThrow(listFolder(folder)).folders;
    if (!hasCaseParts(folder) && (looksLikeSuite(folder) || std::ranges::any_of(below, hasCaseParts))) {
        throwFailure("{} holds cases, and is not one itself. Choose one of them.", folder.string());
    }
    if (isRunFolder(folder)) {
        throwFailure("{} is one run. Choose its case, or a float run and a fixed-point run.", folder.string());
    }
    return findModes(folder, found.folder, found.notes, progress);
}

Mode& chosenMode(std::vector<Mode>& modes, const std::string& wanted, const TestCase& found)
{
    const auto holds = [&](const Mode& mode) { return contains(mode.name, wanted); };
    if (const auto exact = std::ranges::find(modes, wanted, &Mode::name); exact != modes.end()) {
        return *exact;
    }
    if (!wanted.empty() && std::ranges::count_if(modes, holds) != 1) {
        throwFailure("\"{}\" does not name one mode of {}. It has {}.", wanted, found.name, join(found.modes, ", "));
    }
    return *std::ranges::find_if(modes, holds);
}

void keepInput(const std::string& input, TestCase& found)
{
    found.unpaired.clear();
    std::erase_if(found.runs, [&](const RunPair& pair) { return pair.input != input && pair.input != input + ".txt"; });
    if (found.runs.empty()) {
        throwFailure("{} has no runs for the input \"{}\". It has {}.", found.name, input, join(found.inputs, ", "));
    }
}

std::set<std::string> stemsOf(const std::vector<RunPair>& runs)
{
    std::set<std::string> stems;
    for (const RunPair& pair : runs) {
        for (const RunFolder* run : {&pair.reference, &pair.fixed}) {
            std::ranges::move(run->stems(), std::inserter(stems, stems.end()));
        }
    }
    return stems;
}

void addShapesFromDumps(TestCase& found, Progress& progress)
{
    parallelFor(found.layers.size(), [&](std::size_t index) {
        LayerInfo& layer = found.layers[index];
        if (layer.info.shape || !layer.problem.empty()) {
            return;
        }
        const auto shape = guarded([&] { return shapeFromDumps(layer.stem, found.runs, progress); });
        progress.stopIfCancelled();
        if (!shape) {
            layer.problem = shape.error().message();
        } else if (*shape) {
            layer.info.setShape(**shape);
            // The values of a flat layer are not each a channel.
            layer.info.channelAxis = (*shape)->size() > 1 ? layer.info.channelAxis : std::nullopt;
        }
    });
}

void addQuantisations(const RadixFile& radix, const std::set<std::string>& stems, TestCase& found)
{
    std::vector<std::string> refusals;
    for (LayerInfo& layer : found.layers) {
        if (auto quantisation = radix.of(layer.info)) {
            layer.quantisation = std::move(*quantisation);
        } else if (layer.nodePosition && stems.contains(layer.stem)) {
            refusals.push_back(quantisation.error().message());
        }
    }
    if (!refusals.empty()) {
        const std::size_t others = refusals.size() - 1;
        found.notes.push_back(refusals[0] +
                              (others > 0 ? fmt::format(" Nor does it for {}.", counted(others, "more layer")) : ""));
    }
}

void noteWhatIsUnknown(const Description& description, TestCase& found)
{
    const auto isUnlisted = [](const LayerInfo& layer) { return !layer.nodePosition; };
    const std::size_t unlisted = std::ranges::count_if(found.layers, isUnlisted);
    const std::string shapeFile = found.shapeFile.filename().string();
    if (!description.shapes) {
        found.notes.emplace_back("Without a shape file (SnrShapeInfo.json) or a model that can be read, layers are "
                                 "named after their files and their order is unknown.");
    } else if (found.shapeFile.extension() == ".onnx") {
        found.notes.push_back(fmt::format("Order and shapes are those of {}, for want of a shape file.", shapeFile));
    }
    if (description.shapes && unlisted > 0) {
        found.notes.push_back(fmt::format("{} does not list {}, such as {}. They come last, named after their files.",
                                          shapeFile, counted(unlisted, "dumped layer"),
                                          std::ranges::find_if(found.layers, isUnlisted)->stem));
    }
    if (!description.radix) {
        found.notes.emplace_back("Without a radix file (radix.json), bits, radix, scale, steps and limits are unknown. "
                                 "The SNR is that of the fixed-point run's _fl.txt files.");
    }
    found.ordered = description.shapes && description.shapes->ordered && 2 * unlisted <= found.layers.size();
}

void addLayers(const NamedFiles& files, TestCase& found, Progress& progress)
{
    const Description description = describeModel(found.runs.front().fixed.path(), files);
    const auto stems = stemsOf(found.runs);
    found.shapeFile = description.shapeFile;
    found.problems = description.problems;
    found.layers = orderedLayers(description.shapes.value_or(ShapeInfo()), stems);
    addShapesFromDumps(found, progress);
    if (description.radix) {
        found.radixFile = description.radix->path();
        addQuantisations(*description.radix, stems, found);
    }
    noteWhatIsUnknown(description, found);
}

} // namespace

Result<TestCase> openCase(const CaseRequest& request, Progress& progress)
{
    if (request.paths.empty() || request.paths.size() > 2) {
        return fail("Choose one case, or the folders of a float run and a fixed-point run.");
    }
    return guarded([&] {
        const fs::path last = fullPath(request.paths.back());
        TestCase found{.folder = enclosingCase(last)};
        const fs::path named = found.folder.empty() ? last : found.folder;
        found.name = (named.parent_path().filename() / named.filename()).string();
        auto modes = modesOf(request.paths, found, progress);
        std::ranges::transform(modes, std::back_inserter(found.modes), &Mode::name);
        Mode& mode = chosenMode(modes, request.mode, found);
        found.mode = mode.name;
        found.runs = std::move(mode.pairs);
        found.unpaired = std::move(mode.unpaired);
        std::ranges::transform(found.runs, std::back_inserter(found.inputs), &RunPair::input);
        if (!request.input.empty()) {
            keepInput(request.input, found);
        }
        addLayers(request.files, found, progress);
        return found;
    });
}

bool looksLikeCase(const std::vector<fs::path>& paths)
{
    if (paths.size() != 1) {
        return paths.size() == 2 && std::ranges::all_of(paths, isRunFolder);
    }
    if (hasCaseParts(paths[0]) || std::ranges::any_of(listIfPossible(paths[0]).folders, hasCaseParts)) {
        return true;
    }
    // A case has its runs three levels below output. Following the first folder of each level keeps this quick.
    constexpr int levels = 3;
    fs::path folder = isFolder(paths[0] / "output") ? paths[0] / "output" : paths[0];
    for (int level = 0; level < levels; ++level) {
        const auto below = listIfPossible(folder).folders;
        if (below.empty() || isRunFolder(below.front())) {
            return !below.empty();
        }
        folder = below.front();
    }
    return false;
}

} // namespace assay::kneron

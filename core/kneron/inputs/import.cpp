// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/inputs/import.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/kneron/folders.h"
#include "core/kneron/inputs/input_arrays.h"
#include "core/kneron/inputs/samples.h"
#include "core/kneron/inputs/staging.h"
#include "core/kneron/model/description.h"
#include "core/kneron/suite/suite.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace assay::kneron {
namespace {

std::vector<GraphInput> inputsOfModel(const fs::path& caseFolder, std::vector<std::string>& notes)
{
    const Description description = hasCaseParts(caseFolder) ? describeModel(caseFolder) : Description();
    std::vector<GraphInput> inputs;
    if (!description.shapes) {
        notes = description.problems;
        notes.emplace_back("With no model to go by, the inputs are in the order of the first source.");
        return inputs;
    }
    for (const std::string& name : description.shapes->inputs) {
        inputs.push_back({name, description.shapes->tensor(name).shape});
    }
    return inputs;
}

/// An empty folder, or a link to one or to nothing, has nothing to lose.
bool holdsAnything(const fs::path& path)
{
    std::error_code error;
    return fs::exists(path, error) && !(isFolder(path) && fs::is_empty(path, error));
}

void requireNothingThere(const fs::path& caseFolder, std::size_t inputs)
{
    for (std::size_t input = 0; input < inputs; ++input) {
        for (const std::string_view kind : {calibrationInputs, simulationInputs}) {
            if (const fs::path folder = inputFolder(caseFolder, kind, input); holdsAnything(folder)) {
                throwFailure("{} is not empty, so nothing was written. Add --overwrite to replace it.",
                             folder.string());
            }
        }
    }
}

std::vector<fs::path> filesRead(const std::vector<GraphInput>& inputs)
{
    std::set<fs::path> files;
    for (const GraphInput& input : inputs) {
        std::ranges::transform(input.arrays, std::inserter(files, files.end()), &InputArray::file);
    }
    return {files.begin(), files.end()};
}

std::string sampleFileName(std::size_t sample, std::size_t samples)
{
    // The toolchain sorts the names as text.
    return fmt::format("in_{:0{}}.txt", sample, samples > 10'000 ? 6 : 4);
}

std::string sampleText(const InputArray& array, const tensors::Bytes& bytes, std::size_t sample)
{
    const std::uint64_t count = array.layer.count() / array.samples;
    const std::size_t size = count * tensors::sizeOf(array.layer.type);
    std::vector<double> values(count);
    tensors::widen(array.layer.type, bytes.read(sample * size, size).data(), count, values.data());
    std::string text;
    for (const double value : values) {
        if (!std::isfinite(value)) {
            throwFailure("\"{}\" in {} holds {}, which cannot be quantised. Nothing was written.", array.layer.name,
                         array.file.string(), value);
        }
        fmt::format_to(std::back_inserter(text), "{:.6f}\n", value);
    }
    return text;
}

void writeSamples(const GraphInput& input, const fs::path& into, Progress& progress)
{
    std::vector<std::size_t> firsts{0};
    for (const InputArray& array : input.arrays) {
        firsts.push_back(firsts.back() + array.samples);
    }
    const std::size_t samples = firsts.back();
    progress.begin("Writing " + into.filename().string(), samples);
    parallelFor(input.arrays.size(), [&](std::size_t index) {
        const InputArray& array = input.arrays[index];
        const auto bytes = array.layer.open(progress);
        parallelFor(array.samples, [&](std::size_t sample) {
            progress.stopIfCancelled();
            writeStaged(into / sampleFileName(firsts[index] + sample, samples), sampleText(array, *bytes, sample));
            progress.advance();
        });
        bytes->verify(progress);
    });
    linkBeside(into / testInput, sampleFileName(0, samples));
}

void noteWhatIsStale(const fs::path& caseFolder, Imported& imported)
{
    std::vector<std::string> stale;
    for (const fs::path& folder : listIfPossible(caseFolder / "input").folders) {
        if (folder.filename().native().starts_with(fmt::format("{}_sigma", simulationInputs))) {
            stale.push_back(folder.filename().string());
        }
    }
    for (const std::string_view kind : {calibrationInputs, simulationInputs}) {
        const auto folders = inputFolders(caseFolder, kind);
        for (std::size_t input = imported.inputs.size(); input < folders.size(); ++input) {
            stale.push_back(folders[input].filename().string());
        }
    }
    if (!stale.empty()) {
        imported.notes.push_back(fmt::format("Still from the earlier inputs: {}.", join(stale, ", ")));
    }
    if (const std::string reason = whyNotACase(caseFolder); !reason.empty()) {
        imported.notes.push_back(fmt::format("{} is not a case yet: {}.", caseFolder.string(), reason));
    }
}

} // namespace

Result<Imported> importInputs(const fs::path& caseFolder, const ImportRequest& request, Progress& progress)
{
    return guarded([&] {
        if (isTaken(caseFolder) && !isFolder(caseFolder)) {
            throwFailure("{} is not a folder. Name the case first, then what to import.", caseFolder.string());
        }
        Imported imported;
        auto inputs = request.ignoreModel ? std::vector<GraphInput>() : inputsOfModel(caseFolder, imported.notes);
        gatherArrays(request.sources, inputs, imported.notes, progress);
        Staging staging(caseFolder / "input", filesRead(inputs));
        if (!request.overwrite) {
            requireNothingThere(caseFolder, inputs.size());
        }
        for (std::size_t index = 0; index < inputs.size(); ++index) {
            const GraphInput& input = inputs[index];
            const fs::path folder = inputFolder(caseFolder, calibrationInputs, index);
            writeSamples(input, staging.addFolder(folder.filename()), progress);
            staging.addLink(inputFolder(caseFolder, simulationInputs, index).filename(), folder.filename());
            const InputArray& first = input.arrays.front();
            imported.inputs.push_back({input.name, folder, input.samples(), first.layer.count() / first.samples});
        }
        staging.commit();
        noteWhatIsStale(caseFolder, imported);
        return imported;
    });
}

} // namespace assay::kneron

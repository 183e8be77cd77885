// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/inputs/noise.h"

#include "core/base/parallel.h"
#include "core/kneron/folders.h"
#include "core/kneron/inputs/samples.h"
#include "core/kneron/inputs/staging.h"
#include "core/tensors/number_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

namespace assay::kneron {
namespace {

/// Three times the 256 steps of 8 bits.
constexpr double levelsInRange = 768;

std::vector<float> readSampleFile(const fs::path& file, Progress& progress)
{
    const auto numbers = orThrow(tensors::readNumbers(file, progress));
    std::vector<float> values(numbers.begin(), numbers.end());
    if (const auto bad = std::ranges::find_if(values, [](float x) { return !std::isfinite(x); }); bad != values.end()) {
        throwFailure("Value {} of {} is {}, so the inputs have no range by which to scale noise.",
                     bad - values.begin() + 1, file.string(), *bad);
    }
    return values;
}

double rangeOf(const fs::path& folder, const std::vector<std::string>& names, Progress& progress)
{
    progress.begin("Reading " + folder.filename().string(), names.size());
    std::vector<float> lows(names.size(), INFINITY);
    std::vector<float> highs(names.size(), -INFINITY);
    parallelFor(names.size(), [&](std::size_t file) {
        for (const float value : readSampleFile(folder / names[file], progress)) {
            lows[file] = std::min(lows[file], value);
            highs[file] = std::max(highs[file], value);
        }
        progress.advance();
    });
    const float range = names.empty() ? -1 : std::ranges::max(highs) - std::ranges::min(lows);
    if (range < 0) {
        throwFailure("{} holds no .txt file with values. Import inputs first.", folder.string());
    }
    return range;
}

/// The sample that test_input.txt is a link to, if it is one.
std::optional<std::string> linkedSample(const fs::path& folder, const std::vector<std::string>& names)
{
    std::error_code ignored;
    const auto linked = std::ranges::find_if(names, [&](const std::string& name) {
        return name != testInput && fs::equivalent(folder / testInput, folder / name, ignored);
    });
    return linked == names.end() ? std::nullopt : std::optional(*linked);
}

/// Each file has a generator of its own, so that neither threads nor other files change its noise.
std::string noisyText(const std::vector<float>& values, double sigma, const std::string& key)
{
    std::seed_seq seeds(key.begin(), key.end());
    std::mt19937_64 generator(seeds);
    std::normal_distribution<double> normal;
    std::string text;
    for (const float value : values) {
        fmt::format_to(std::back_inserter(text), "{:.10f}\n", value + sigma * normal(generator));
    }
    return text;
}

void writeNoisy(const NoisyFolder& noisy, const std::vector<std::string>& names, std::uint64_t seed,
                const fs::path& into, Progress& progress)
{
    const std::string folderName = noisy.folder.filename().string();
    const auto linked = linkedSample(noisy.source, names);
    progress.begin("Writing " + folderName, names.size());
    parallelFor(names.size(), [&](std::size_t file) {
        progress.stopIfCancelled();
        if (const std::string& name = names[file]; !linked || name != testInput) {
            const std::string key = fmt::format("{}/{}/{}", seed, folderName, name);
            writeStaged(into / name, noisyText(readSampleFile(noisy.source / name, progress), noisy.sigma, key));
        }
        progress.advance();
    });
    if (linked) {
        linkBeside(into / testInput, *linked);
    }
}

} // namespace

Result<std::vector<NoisyFolder>> addNoise(const fs::path& caseFolder, const NoiseRequest& request, Progress& progress)
{
    for (const double level : request.levels) {
        if (!(level > 0) || std::isinf(level)) {
            return fail("A level of noise must be above 0, which {} is not.", level);
        }
    }
    const auto sources = simulationFolders(caseFolder);
    if (sources.empty()) {
        return fail("{} is not a case with inputs: it has neither input/{} nor input/{}.", caseFolder.string(),
                    simulationInputs, calibrationInputs);
    }
    return guarded([&] {
        Staging staging(caseFolder / "input", sources);
        std::vector<NoisyFolder> folders;
        for (std::size_t input = 0; input < sources.size(); ++input) {
            const auto names = sampleNames(sources[input]);
            const double range = rangeOf(sources[input], names, progress);
            for (const double level : std::set(request.levels.begin(), request.levels.end())) {
                const fs::path folder =
                    inputFolder(caseFolder, fmt::format("{}_sigma{}", simulationInputs, level), input);
                const NoisyFolder& noisy = folders.emplace_back(NoisyFolder{sources[input], folder, level, range,
                                                                            range * level / levelsInRange, names.size(),
                                                                            request.overwrite || !isTaken(folder)});
                if (noisy.written) {
                    writeNoisy(noisy, names, request.seed, staging.addFolder(folder.filename()), progress);
                }
            }
        }
        staging.commit();
        return folders;
    });
}

} // namespace assay::kneron

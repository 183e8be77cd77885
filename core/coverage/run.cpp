// SPDX-License-Identifier: GPL-3.0-only
#include "core/coverage/run.h"

#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/base/report_target.h"
#include "core/base/text.h"
#include "core/coverage/generator/generator.h"
#include "core/coverage/report.h"
#include "core/graph/model_file.h"

#include <algorithm>
#include <span>

namespace assay::coverage {
namespace {

using Paths = std::vector<fs::path>;

void addModelsBelow(const fs::path& folder, Paths& models, const Progress& progress)
{
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        progress.stopIfCancelled();
        std::error_code ignored;
        const auto name = lowerCase(entry->path().filename().string());
        if (name.starts_with('.')) {
            continue;
        }
        if (entry->is_directory(ignored)) {
            if (!entry->is_symlink(ignored)) {
                addModelsBelow(entry->path(), models, progress);
            }
        } else if (name.ends_with(".onnx")) {
            models.push_back(entry->path());
        }
    }
    if (error) {
        // Reading it fails in turn, so that the folder is listed among what was skipped.
        models.push_back(folder);
    }
}

Paths modelsAt(const Paths& paths, const Progress& progress)
{
    Paths models;
    for (const auto& path : paths) {
        std::error_code error;
        const auto status = fs::status(path, error);
        if (error) {
            throwFailure("Cannot open {}: {}.", path.string(), error.message());
        }
        if (fs::is_directory(status)) {
            addModelsBelow(path, models, progress);
        } else {
            models.push_back(path);
        }
    }
    if (models.empty()) {
        throwFailure("There is no .onnx file in {}.", paths.size() == 1 ? paths[0].string() : "these folders");
    }
    std::ranges::sort(models, {}, [](const fs::path& path) { return path.native(); });
    models.erase(std::unique(models.begin(), models.end()), models.end());
    return models;
}

/// How many of the next models to read side by side. Each is held whole, so large ones go alone.
std::size_t batchSize(std::span<const fs::path> models)
{
    constexpr std::uintmax_t budget = std::uintmax_t{256} << 20;
    std::uintmax_t bytes = 0;
    std::size_t count = 0;
    for (; count < std::min<std::size_t>(models.size(), 64); ++count) {
        std::error_code error;
        bytes += std::min(fs::file_size(models[count], error), budget);
        if (bytes > budget) {
            break;
        }
    }
    return count;
}

struct ModelReading {
    Result<MappedModel> model;
    bool hadOpenSizes = false;
};

ModelReading readAndMap(const fs::path& path, std::int64_t openSize)
{
    const auto graph = graph::readModel(path, {.inferShapes = true, .assumedSize = openSize});
    return {graph.map(mapModel), graph && graph->sizesAssumed};
}

void prepareFolder(const fs::path& folder, const Progress& progress)
{
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        throwFailure("Cannot make the folder {}: {}.", folder.string(), error.message());
    }
    Paths models;
    addModelsBelow(folder, models, progress);
    if (!models.empty()) {
        throwFailure(
            "{} already holds ONNX models, which would mix with the new ones. Choose an empty or a new folder.",
            folder.string());
    }
}

/// After the first graph and every fifth from there. As the file is written whole, long runs space that out.
bool trendIsDue(std::size_t graphs)
{
    return graphs % (graphs < 1000 ? 5 : 1000) == 1;
}

} // namespace

Result<Paths> findModels(const Paths& paths, Progress& progress)
{
    progress.begin("Looking for models");
    return guarded([&] { return modelsAt(paths, progress); });
}

Result<Summary> measure(const MeasureOptions& options, Progress& progress, const Observer& observer)
{
    if (options.openSize < 1 || options.openSize > INT32_MAX) {
        return fail("The size to assume must be from 1 to {}.", formatNumber(INT32_MAX));
    }
    return guarded([&] {
        const auto models = orThrow(findModels(options.paths, progress));
        progress.begin("Reading models", models.size());
        Tally tally;
        Summary& summary = tally.summary();
        for (std::span<const fs::path> rest = models; !rest.empty();) {
            std::vector<ModelReading> batch(batchSize(rest));
            parallelFor(batch.size(), [&](std::size_t i) {
                progress.stopIfCancelled();
                batch[i] = readAndMap(rest[i], options.openSize);
                progress.advance();
            });
            for (const auto& [model, hadOpenSizes] : batch) {
                if (model) {
                    tally.add(*model);
                    summary.modelsWithOpenSizes += hadOpenSizes ? 1 : 0;
                } else {
                    summary.skipped.push_back(model.error().in(rest.front()));
                }
                rest = rest.subspan(1);
                if (observer) {
                    observer(summary);
                }
            }
        }
        if (summary.trend.empty()) {
            throwFailure("No model could be read. {}", summary.skipped.front().message());
        }
        return summary;
    });
}

Result<Summary> generate(const GenerateOptions& options, Progress& progress, const Observer& observer)
{
    if (const auto checked = checkReportTarget(options.trendFile, {}); !checked) {
        return fail(checked.error());
    }
    if (options.limit < 1 || options.limit > limits::generatedOperators) {
        return fail("The limit must be from 1 to {} operators.", formatNumber(limits::generatedOperators));
    }
    return guarded([&] {
        if (!options.folder.empty()) {
            prepareFolder(options.folder, progress);
        }
        progress.begin("Generating graphs", options.limit);
        Generator generator(options.seed);
        // The figures come from measuring the finished graphs, not from what the generator meant them to be.
        Tally tally;
        const auto& trend = tally.summary().trend;
        for (bool last = false; !last;) {
            const auto graph = generator.next();
            if (!options.folder.empty()) {
                orThrow(writeFile(options.folder / fmt::format("graph_{:06}.onnx", trend.size()),
                                  graph::serializeModel(graph)));
            }
            tally.add(mapModel(graph));
            progress.advance(graph.nodes.size());
            if (observer) {
                observer(tally.summary());
            }
            last = trend.back().operators >= std::uint64_t(options.limit) || progress.cancelled();
            if (!options.trendFile.empty() && (last || trendIsDue(trend.size()))) {
                orThrow(writeFile(options.trendFile, trendText(trend)));
            }
        }
        progress.stopIfCancelled();
        return tally.summary();
    });
}

} // namespace assay::coverage

// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/runs/find_runs.h"

#include "core/submission/layout.h"
#include "core/submission/logs/endpoints_log.h"
#include "core/submission/logs/file_cache.h"
#include "core/submission/logs/loadgen_log.h"

#include <chrono>

namespace assay::submission {
namespace {

bool holdsName(const Entry& folder, std::string_view name)
{
    return folder.isFolder() && folder.node()->child(name) != nullptr;
}

bool holdsLogs(const Entry& folder)
{
    return holdsName(folder, names::detailLog) || holdsName(folder, names::summaryLog);
}

bool holdsVerdict(const Entry& folder)
{
    return holdsName(folder, "verify_accuracy.txt") || holdsName(folder, "verify_performance.txt") ||
           holdsName(folder, "verify_output_len.txt");
}

class RunFinder {
public:
    void enter(const Entry& folder)
    {
        const std::size_t earlier = found.size();
        const Entry testRun = holdsVerdict(folder) ? folder / "performance/run_1" : Entry();
        if (holdsLogs(testRun)) {
            add(folder).run.logFolder = testRun.path();
            found.back().verified = true;
            return;
        }
        if (holdsLogs(folder)) {
            addLoadgenRun(folder);
        } else {
            addEndpointsRuns(folder);
        }
        const bool session = holdsName(folder, "run_1") && holdsName(folder, "power");
        for (const auto& [name, node] : folder.node()->children) {
            // Neither the undo data of a submission nor the ranging run of a power session is a run of its own.
            if (node->isFolder() && !name.starts_with('.') && !(session && name == "ranging")) {
                enter(folder / name);
            }
        }
        if (found.size() == earlier && holdsVerdict(folder)) {
            add(folder).verified = true;
        }
    }

    std::vector<FoundRun> found;

private:
    FoundRun& add(const Entry& folder)
    {
        return found.emplace_back(FoundRun{{folder.path()}, {.folder = folder.path()}});
    }

    void addLoadgenRun(const Entry& folder)
    {
        FoundRun& added = add(folder);
        added.run.logFolder = folder.path();
        added.verified = holdsVerdict(folder);
        if (folder.name() == "run_1" && holdsName(folder.parent(), "power")) {
            added.run.powerFolder = parentPath(folder.path());
        }
    }

    void addEndpointsRuns(const Entry& folder)
    {
        for (const auto& [name, mode] :
             {std::pair{names::endpointsSummary, parts::performance}, {names::endpointsAccuracy, parts::accuracy}}) {
            if (!holdsName(folder, name)) {
                continue;
            }
            FoundRun& added = add(folder);
            added.record.endpoints = true;
            added.run.mode = mode;
            added.run.logFolder = folder.path();
            if (mode == parts::accuracy && holdsName(folder, names::endpointsSummary)) {
                added.record.path = joinPath(folder.path(), name); // The folder is the path of the performance run.
            }
            for (const Entry& config : {endpointsConfig(folder.parent()), endpointsConfig(folder)}) {
                added.run.configFile = config.isFile() ? config.path() : added.run.configFile;
            }
        }
    }
};

/// LoadGen writes nothing to its logs while it issues queries, so a run may be silent for as long as it lasts.
bool wasWrittenLately(const Entry& folder)
{
    constexpr std::chrono::hours longestSilence{3};
    const auto since = std::chrono::system_clock::now().time_since_epoch() - longestSilence;
    return std::ranges::any_of(folder.files(), [&](const Entry& file) {
        const auto* disk = file.content()->disk();
        return disk != nullptr && !disk->store && std::chrono::nanoseconds(disk->stamp.modifiedNs) > since;
    });
}

std::shared_ptr<const RunLog> wholeLinesOf(const Content& file)
{
    const std::string bytes = file.read().value_or("");
    auto log = parseLoadgenLog(std::string_view(bytes).substr(0, bytes.rfind('\n') + 1));
    return log ? std::make_shared<RunLog>(std::move(*log)) : nullptr;
}

void readEndpointsRun(const Entry& root, FileCache& cache, LooseRun& run)
{
    const Entry configFile = root / run.configFile;
    const Entry summaryFile = root / run.folder / names::endpointsSummary;
    const auto config = configFile.isFile() ? cache.yaml(configFile.content()).value_or(nullptr) : nullptr;
    const auto summary = summaryFile.isFile() ? cache.json(summaryFile.content()).value_or(nullptr) : nullptr;
    if (config) {
        run.log =
            std::make_shared<RunLog>(endpointsRun(*config->json, *(summary ? summary : config)->json, std::nullopt));
    }
}

} // namespace

std::vector<FoundRun> findRuns(const Tree& tree)
{
    RunFinder finder;
    finder.enter(Entry(tree));
    std::ranges::sort(finder.found, {}, [](const FoundRun& each) -> const std::string& { return each.record.path; });
    return std::move(finder.found);
}

void readRun(const Tree& tree, FileCache& cache, FoundRun& found)
{
    LooseRun& run = found.run;
    if (found.record.endpoints) {
        readEndpointsRun(Entry(tree), cache, run);
        return;
    }
    const Entry folder = Entry(tree) / run.logFolder.value_or("");
    const Entry detail = folder / names::detailLog;
    if (!run.logFolder || !detail.isFile()) {
        return;
    }
    run.log = cache.runLog(detail.content(), run.powerFolder.has_value()).value_or(nullptr);
    // LoadGen makes the summary at the start, and fills it at the end.
    const Entry summary = folder / names::summaryLog;
    const bool ended = (summary.isFile() && summary.size() > 0) ||
                       (run.log && (run.log->has("result_validity") || run.log->has("power_end")));
    if (ended) {
        return;
    }
    const bool cutShort = !run.log;
    run.log = cutShort ? wholeLinesOf(*detail.content()) : run.log;
    run.running = wasWrittenLately(folder);
    found.stopped = !run.running && (summary.isFile() || (cutShort && run.log));
}

} // namespace assay::submission

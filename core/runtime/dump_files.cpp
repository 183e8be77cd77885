// SPDX-License-Identifier: GPL-3.0-only
#include "core/runtime/dump_files.h"

#include "core/base/report_target.h"
#include "core/base/text.h"
#include "core/tensors/npz_writer.h"

namespace assay::runtime {
namespace {

std::vector<fs::path> targetsOf(const DumpJob& job, const graph::Model& model, const std::vector<Feed>& feeds)
{
    ReportSources sources{model.weightFiles(),
                          [](const fs::path& folder, const fs::path& file) { return liesIn(file, folder); }};
    sources.paths.push_back(job.model);
    sources.paths.insert(sources.paths.end(), job.input.files.begin(), job.input.files.end());
    std::error_code error;
    const bool inFolder = feeds.size() > 1 || fs::is_directory(job.output, error);
    if (inFolder && !fs::is_directory(job.output, error) && !fs::create_directory(job.output, error)) {
        throw Failure({.cause = fmt::format("{} need a folder, and none can be made there ({})",
                                            counted(feeds.size(), "input"), error.message()),
                       .kind = Error::Kind::Output,
                       .file = job.output.string()});
    }
    std::vector<fs::path> targets;
    targets.reserve(feeds.size());
    for (const Feed& feed : feeds) {
        targets.push_back(inFolder ? job.output / (feed.name + ".npz") : job.output);
        orThrow(checkReportTarget(targets.back(), sources, ".npz"));
    }
    return targets;
}

} // namespace

Result<DumpReceipt> writeDumps(const DumpJob& job, Progress& progress)
{
    // Few enough that their layers, which wait in a temporary file, take little room beside the dumps.
    constexpr std::size_t feedsAtOnce = 8;
    return guarded([&] {
        const graph::ModelPtr model = orThrow(graph::Model::read(job.model));
        const std::vector<Feed> feeds = orThrow(makeFeeds(*model, job.input, progress));
        Runtime runtime(job.settings);
        DumpReceipt receipt{orThrow(runtime.version(progress))};
        const std::vector<fs::path> targets = targetsOf(job, *model, feeds);
        for (std::size_t first = 0; first < feeds.size(); first += feedsAtOnce) {
            const auto some = std::span(feeds).subspan(first, std::min(feedsAtOnce, feeds.size() - first));
            for (const tensors::Dump& dump :
                 orThrow(runtime.dumpLayers(*model, {some.begin(), some.end()}, job.optimise, progress))) {
                const std::size_t index = receipt.dumps.size();
                WrittenDump written{targets[index], feeds[index].name, dump.layers.size()};
                progress.begin("Writing " + written.path.filename().string(), dump.layers.size());
                tensors::NpzWriter writer(written.path);
                for (const tensors::Layer& layer : dump.layers) {
                    writer.add(layer, progress);
                    written.bytes += layer.count() * sizeOf(layer.type);
                    progress.advance();
                }
                writer.commit();
                receipt.dumps.push_back(std::move(written));
                receipt.notes = dump.notes;
            }
        }
        return receipt;
    });
}

} // namespace assay::runtime

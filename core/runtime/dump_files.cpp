// SPDX-License-Identifier: GPL-3.0-only
#include "core/runtime/dump_files.h"

#include "core/base/report_target.h"
#include "core/base/text.h"
#include "core/tensors/npz_writer.h"

#include <deque>
#include <future>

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

/// Writes the dumps of some feeds on another thread, so that the next layers are computed meanwhile.
class BackgroundWriter {
public:
    BackgroundWriter(std::span<const fs::path> targets, Progress& progress)
        : m_writers(targets.begin(), targets.end()), m_progress(progress)
    {
    }

    void add(LayersOfFeeds layers)
    {
        wait();
        m_writing = std::async(std::launch::async, [this, layers = std::move(layers)] {
            for (std::size_t feed = 0; feed < layers.size(); ++feed) {
                for (const tensors::Layer& layer : layers[feed]) {
                    if (layer.source) {
                        m_writers[feed].add(layer, m_progress);
                    }
                }
            }
        });
    }

    void commit()
    {
        wait();
        std::ranges::for_each(m_writers, &tensors::NpzWriter::commit);
    }

private:
    void wait()
    {
        if (m_writing.valid()) {
            m_writing.get();
        }
    }

    std::deque<tensors::NpzWriter> m_writers;
    Progress& m_progress;
    std::future<void> m_writing; ///< Last, so that its destructor waits before the writers go.
};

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
            BackgroundWriter writer({&targets[first], some.size()}, progress);
            LayersOfFeeds inputs;
            std::ranges::transform(some, std::back_inserter(inputs), &Feed::layers);
            writer.add(std::move(inputs));
            const auto dumps = orThrow(runtime.dumpLayers(*model, {some.begin(), some.end()}, job.optimise, progress,
                                                          [&](const LayersOfFeeds& stage) { writer.add(stage); }));
            writer.commit();
            for (const tensors::Dump& dump : dumps) {
                const std::size_t index = receipt.dumps.size();
                WrittenDump written{targets[index], feeds[index].name, dump.layers.size()};
                for (const tensors::Layer& layer : dump.layers) {
                    written.bytes += layer.count() * sizeOf(layer.type);
                }
                receipt.dumps.push_back(std::move(written));
                receipt.notes = dump.notes;
            }
        }
        return receipt;
    });
}

} // namespace assay::runtime

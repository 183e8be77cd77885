// SPDX-License-Identifier: GPL-3.0-only
#include "core/crosscheck/crosscheck.h"

#include "core/base/text.h"
#include "core/mixing/output_figures.h"
#include "core/runtime/inputs.h"
#include "core/tensors/npz_writer.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace assay::crosscheck {
namespace {

/// Both sides, each in a process of its own. All members throw a Failure.
class Sides {
public:
    explicit Sides(const Setup& setup)
        : m_setup(setup),
          m_first(setup.first),
          m_second({setup.otherLibrary.empty() ? setup.first.library : setup.otherLibrary, setup.first.patience})
    {
    }

    std::string describe(Progress& progress)
    {
        const std::string first = orThrow(m_first.version(progress));
        return m_setup.otherLibrary.empty() ? fmt::format("ONNX Runtime {} without and with its optimiser", first)
                                            : fmt::format("ONNX Runtime {} without its optimiser, and {} with it",
                                                          first, orThrow(m_second.version(progress)));
    }

    Trial judge(const fs::path& path, Progress& progress)
    {
        // Where terms cancel, what is left of an output is all rounding.
        constexpr double negligible = 1e-5;
        const graph::ModelPtr model = orThrow(graph::Model::read(path));
        const runtime::Feed feed = feedFor(*model);
        const auto expected = outputsOf(*model, feed, false, progress);
        const auto found = outputsOf(*model, feed, true, progress);
        Trial trial{path, Agreement::Agrees, INFINITY};
        for (std::size_t output = 0; output < expected.size(); ++output) {
            if (expected[output].shape != found[output].shape) {
                return {path,
                        Agreement::Disagrees,
                        {},
                        fmt::format("The output {} has another shape.", found[output].name)};
            }
            const compare::Figures figures = mixing::outputFigures(expected[output], found[output], progress);
            const double snr = mixing::outputSnr(figures);
            if (snr >= *trial.snr ||
                (snr < m_setup.leastSnr && figures.strays() == 0 && figures.maxAbs() < negligible)) {
                continue;
            }
            trial.snr = snr;
            if (snr < m_setup.leastSnr) {
                trial.agreement = Agreement::Disagrees;
                trial.reason = figures.strays() > 0
                                   ? fmt::format("The output {} has NaN or Inf on one side.", found[output].name)
                                   : fmt::format("The output {} has an SNR of {:.1f} dB.", found[output].name, snr);
            }
        }
        return trial;
    }

    std::vector<tensors::Layer> layersOf(const graph::Model& model, bool second, Progress& progress)
    {
        const runtime::Feed feed = feedFor(model);
        std::vector<tensors::Layer> layers =
            orThrow((second ? m_second : m_first).dumpLayers(model, {feed}, second, progress)).at(0).layers;
        // Asking for inner layers holds the optimiser back, so the outputs are those that were judged.
        for (const tensors::Layer& output : outputsOf(model, feed, second, progress)) {
            std::ranges::replace_if(layers, [&](const auto& layer) { return layer.name == output.name; }, output);
        }
        return layers;
    }

private:
    runtime::Feed feedFor(const graph::Model& model) const
    {
        std::vector<std::string> sizes;
        for (const runtime::OpenDimension& dimension : runtime::openDimensions(model)) {
            if (dimension.isBatch) {
                continue;
            }
            if (!m_setup.openSize) {
                throw Failure({.cause = fmt::format("The size of {} is open.", dimension.place),
                               .advice = "Give one with --open-size, or under \"Take open sizes as\" in the window."});
            }
            sizes.push_back(fmt::format("{}={}", dimension.name, *m_setup.openSize));
        }
        return runtime::randomFeed(model, m_setup.seed, sizes);
    }

    std::vector<tensors::Layer> outputsOf(const graph::Model& model, const runtime::Feed& feed, bool second,
                                          Progress& progress)
    {
        auto runs = (second ? m_second : m_first).run(model, {feed}, {.optimise = second}, progress);
        if (!runs && second && runs.error().kind == Error::Kind::Input) {
            runs.error().cause.insert(0, "Only with the optimiser: ");
        }
        return orThrow(std::move(runs)).at(0).layers;
    }

    const Setup& m_setup;
    runtime::Runtime m_first;
    runtime::Runtime m_second;
};

} // namespace

std::string_view agreementName(Agreement agreement)
{
    return std::array{"fails", "disagrees", "agrees"}.at(std::size_t(agreement));
}

std::size_t Trials::count(Agreement agreement) const
{
    return std::ranges::count(all, agreement, &Trial::agreement);
}

std::string Trials::summary() const
{
    const std::size_t disagreeing = count(Agreement::Disagrees);
    const std::size_t failing = count(Agreement::Fails);
    if (disagreeing + failing == 0) {
        return all.size() == 1 ? "The model agrees." : fmt::format("All {} agree.", counted(all.size(), "model"));
    }
    return fmt::format("Of {}, {} and {}.", counted(all.size(), "model"), counted(disagreeing, "disagrees", "disagree"),
                       counted(failing, "fails", "fail"));
}

Json Trials::json() const
{
    Json models = Json::array();
    for (const Trial& trial : all) {
        models.push_back({{"file", trial.model.string()},
                          {"status", agreementName(trial.agreement)},
                          {"snr_db", jsonNumber(trial.snr)},
                          {"reason", trial.reason}});
    }
    return {{"sides", sides}, {"models", std::move(models)}};
}

Result<Trials> runTrials(const std::vector<fs::path>& models, const Setup& setup, Progress& progress)
{
    return guarded([&] {
        Sides sides(setup);
        Trials trials{sides.describe(progress)};
        progress.begin("Running models", models.size());
        for (const fs::path& model : models) {
            progress.stopIfCancelled();
            auto trial = guarded([&] { return sides.judge(model, progress); });
            if (!trial && trial.error().kind == Error::Kind::Input) {
                trial = Trial{.model = model, .reason = trial.error().message()};
            }
            trials.all.push_back(orThrow(std::move(trial)));
            progress.advance();
        }
        return trials;
    });
}

Result<std::array<fs::path, 2>> dumpTrial(const fs::path& model, const Setup& setup, const fs::path& folder,
                                          Progress& progress)
{
    return guarded([&] {
        const graph::ModelPtr opened = orThrow(graph::Model::read(model));
        const std::string stem = model.stem().string();
        const std::array files{folder / (stem + ".plain.npz"), folder / (stem + ".optimised.npz")};
        std::error_code seenOnWriting;
        fs::create_directories(folder, seenOnWriting);
        Sides sides(setup);
        for (const bool second : {false, true}) {
            orThrow(tensors::writeNpz(files.at(second ? 1 : 0), sides.layersOf(*opened, second, progress), progress));
        }
        return files;
    });
}

} // namespace assay::crosscheck

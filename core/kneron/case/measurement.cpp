// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/case/measurement.h"

#include "core/base/text.h"
#include "core/kneron/case/case_dumps.h"
#include "core/kneron/case/case_report.h"
#include "core/kneron/case/layer_values.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <unordered_map>

namespace assay::kneron {
namespace {

using State = LayerFigures::State;

/// What the sums show to be wrong with the files, as opposed to the quantisation.
std::string doubtAbout(const LayerInfo& layer, const RunPair& pair, const FixedPointFigures& sums)
{
    if (sums.notFinite() > 0) {
        return fmt::format("For {}, {} of {} NaN or infinite on one side or both. The figures leave them out.",
                           pair.input, counted(sums.notFinite(), "value"),
                           layer.name() + (sums.notFinite() == 1 ? " is" : " are"));
    }
    if (sums.disagreeing > 0) {
        return fmt::format("The radix file does not turn {} into the values of {}, so one of the files is damaged "
                           "or another run's.",
                           counted(sums.disagreeing, "code"), pair.fixed.file(layer.stem, DumpFile::Values).string());
    }
    if (sums.decoded > 0) {
        const Quantiser quantiser(*layer.quantisation, 0);
        if (sums.lowestCode < quantiser.lowest() || sums.highestCode > quantiser.highest()) {
            return fmt::format("The codes of {} run from {} to {}, more than the radix file's {} bits can hold.",
                               layer.name(), sums.lowestCode, sums.highestCode, layer.quantisation->bits);
        }
    }
    return {};
}

/// As far as the names of the files tell.
LayerFigures expectedOf(const LayerInfo& layer, const RunPair& pair)
{
    const bool inFloat = pair.reference.dumps(layer.stem);
    const bool inFixed = pair.fixed.dumps(layer.stem);
    if ((inFloat || inFixed) && !layer.problem.empty()) {
        return {State::Unreadable, layer.problem};
    }
    if (inFloat) {
        return {inFixed ? State::Compared : State::OnlyFloat};
    }
    return {inFixed ? State::OnlyFixed : State::NotDumped};
}

LayerFigures measureRun(const LayerInfo& layer, const RunPair& runs, const compare::LayerPair& pair, bool withCodes,
                        Progress& progress)
{
    const auto codes = guarded([&] { return withCodes ? readCodes(layer, runs.fixed, progress) : nullptr; });
    if (!codes && codes.error().kind != Error::Kind::Input) {
        throw Failure(codes.error());
    }
    LayerFigures figures{.state = State::Compared, .inputs = 1};
    figures.channels = figuresByChannel(layer, pair, codes ? codes->get() : nullptr, progress);
    for (const FixedPointFigures& channel : figures.channels) {
        figures.sums += channel;
    }
    figures.problem = codes ? doubtAbout(layer, runs, figures.sums) : codes.error().message();
    return figures;
}

void pool(LayerFigures& pooled, const LayerFigures& run)
{
    if (pooled.state == State::Unreadable || run.state == State::NotDumped) {
        return;
    }
    if (run.state != State::Compared) {
        if (run.state == State::Unreadable || pooled.state == State::NotDumped) {
            pooled = run;
        }
        return;
    }
    pooled.state = State::Compared;
    pooled.problem = pooled.problem.empty() ? run.problem : pooled.problem;
    ++pooled.inputs;
    pooled.sums += run.sums;
    pooled.channels.resize(run.channels.size());
    for (std::size_t channel = 0; channel < run.channels.size(); ++channel) {
        pooled.channels[channel] += run.channels[channel];
    }
}

/// Takes each layer's figures while the comparison has it open. Inputs are pooled in their order, whichever comes
/// first.
class FigureCollector {
public:
    FigureCollector(const TestCase& found, const MeasureOptions& options)
        : m_found(found), m_options(options), m_layers(found.layers.size()), m_pooled(found.layers.size())
    {
        for (std::size_t index = 0; index < found.layers.size(); ++index) {
            m_places.emplace(found.layers[index].name(), index);
            std::ranges::transform(found.runs, std::back_inserter(m_layers[index].runs),
                                   [&](const RunPair& pair) { return expectedOf(found.layers[index], pair); });
        }
    }

    void take(std::size_t input, const tensors::Layer& reference, const compare::LayerPair& pair, Progress& progress)
    {
        const std::size_t index = m_places.at(reference.name);
        LayerFigures run = measureRun(m_found.layers[index], m_found.runs[input], pair, m_options.codes, progress);
        const std::scoped_lock lock(m_mutex);
        m_layers[index].runs[input] = std::move(run);
        poolWhatIsReady(index);
    }

    std::vector<LayerMeasurement> finish(const compare::Comparison& comparison)
    {
        for (const compare::LayerResult& layer : comparison.layers) {
            LayerMeasurement& measured = m_layers[m_places.at(layer.name())];
            // The last comes first, so that the pooled problem is that of the first input.
            for (std::size_t input = measured.runs.size(); input-- > 0;) {
                const compare::PairResult& pair = layer.inputs.empty() ? layer : layer.inputs[input];
                if (pair.status == compare::Status::Unreadable) {
                    measured.pooled = measured.runs[input] = {State::Unreadable, pair.problem};
                }
            }
        }
        for (std::size_t index = 0; index < m_layers.size(); ++index) {
            poolWhatIsReady(index);
        }
        return std::move(m_layers);
    }

private:
    void poolWhatIsReady(std::size_t index)
    {
        LayerMeasurement& layer = m_layers[index];
        const auto awaited = [](const LayerFigures& run) { return run.state == State::Compared && run.inputs == 0; };
        for (std::size_t& next = m_pooled[index]; next < layer.runs.size() && !awaited(layer.runs[next]); ++next) {
            pool(layer.pooled, layer.runs[next]);
            if (!m_options.channelsOfRuns) {
                layer.runs[next].channels = std::vector<FixedPointFigures>();
            }
        }
    }

    const TestCase& m_found;
    MeasureOptions m_options;
    std::unordered_map<std::string, std::size_t> m_places;
    std::mutex m_mutex;
    std::vector<LayerMeasurement> m_layers;
    /// For each layer, how many of its runs have been pooled.
    std::vector<std::size_t> m_pooled;
};

void addModeToScore(TestCase mode, CaseScore& score, Progress& progress)
{
    const MeasuredCase measured = orThrow(measureCase(std::move(mode), {.codes = false, .diagnose = false}, progress));
    const TestCase& found = *measured.found;
    const auto& layers = measured.layers;
    const auto worst = worstLayer(layers);
    if (worst && (!score.snr || layers[*worst].pooled.sums.snr() < score.snr)) {
        score = {layers[*worst].pooled.sums.snr(), found.layers[*worst].name(), found.mode, score.problem};
    }
    if (score.problem.empty() && !found.problems.empty()) {
        score.problem = found.problems.front();
    }
    for (const LayerMeasurement& layer : layers) {
        score.problem = score.problem.empty() ? layer.pooled.problem : score.problem;
    }
    if (score.problem.empty() && !worst) {
        score.problem = fmt::format("No layer is dumped in both the float run and {}.", found.mode);
    }
}

} // namespace

std::string_view stateName(LayerFigures::State state)
{
    constexpr std::array<std::string_view, 5> names{"compared", "not-dumped", "missing", "only-in-candidate",
                                                    "unreadable"};
    return names[static_cast<std::size_t>(state)];
}

Result<MeasuredCase> measureCase(TestCase found, const MeasureOptions& options, Progress& progress)
{
    return guarded([&] {
        MeasuredCase measured{std::make_shared<const TestCase>(std::move(found))};
        FigureCollector collector(*measured.found, options);
        compare::Inputs inputs = dumpsOf(measured.found);
        inputs.model = options.diagnose ? modelBehind(*measured.found, *inputs.reference) : nullptr;
        inputs.whileOpen = std::bind_front(&FigureCollector::take, &collector);
        // Both runs have the same names and the same layout, so nothing is left to guess.
        const compare::Options asStored{
            .match = compare::MatchMode::Exact, .findLayouts = false, .diagnose = options.diagnose};
        compare::Comparison& comparison = measured.comparison =
            orThrow(compareDumps(std::move(inputs), asStored, progress));
        comparison.inputs.whileOpen = {};
        measured.layers = collector.finish(comparison);
        comparison.inputs.notes = remarksOn(*measured.found, measured.layers);
        comparison.notes.insert(comparison.notes.begin(), comparison.inputs.notes.begin(),
                                comparison.inputs.notes.end());
        return measured;
    });
}

std::optional<std::size_t> worstLayer(const std::vector<LayerMeasurement>& layers)
{
    std::optional<std::size_t> worst;
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const auto snr = layers[index].pooled.sums.snr();
        if (snr && (!worst || snr < layers[*worst].pooled.sums.snr())) {
            worst = index;
        }
    }
    return worst;
}

CaseScore scoreCase(const fs::path& folder, Progress& progress)
{
    CaseScore score;
    const auto scored = guarded([&] {
        const TestCase first = orThrow(openCase({{folder}}, progress));
        for (const std::string& mode : first.modes) {
            addModeToScore(mode == first.mode ? first : orThrow(openCase({{folder}, mode}, progress)), score, progress);
        }
    });
    progress.stopIfCancelled();
    if (!scored) {
        score.problem = scored.error().message();
    }
    return score;
}

} // namespace assay::kneron

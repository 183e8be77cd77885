// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/case/measurement.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/kneron/case/layer_values.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace assay::kneron {
namespace {

using State = LayerFigures::State;

constexpr std::size_t blockValues = 1 << 14;

double decibels(double signal, double noise)
{
    return noise == 0 ? HUGE_VAL : 10 * std::log10(signal / noise);
}

void addValues(std::span<const float> reference, const float* fixed, Sums& sums)
{
    double signal = 0;
    double noise = 0;
    double maxError = sums.maxError;
    std::uint64_t finite = 0;
    for (std::size_t i = 0; i < reference.size(); ++i) {
        const double wanted = reference[i];
        if (const double error = std::abs(wanted - fixed[i]); std::isfinite(error)) {
            signal += wanted * wanted;
            noise += error * error;
            maxError = std::max(maxError, error);
            ++finite;
        }
    }
    sums.signal += signal;
    sums.noise += noise;
    sums.maxError = maxError;
    sums.count += finite;
    sums.notFinite += reference.size() - finite;
}

void addCodes(std::span<const std::int32_t> codes, Sums& sums)
{
    const auto [lowest, highest] = std::ranges::minmax(codes);
    sums.codes += codes.size();
    sums.lowestCode = std::min(sums.lowestCode, lowest);
    sums.highestCode = std::max(sums.highestCode, highest);
}

void addDecoded(std::span<const std::int32_t> codes, const float* reference, const float* fixed,
                const Quantiser& quantiser, Sums& sums)
{
    // What printing the values with as few as six decimals, or in another precision, can change.
    constexpr float printed = 1e-6F;
    double noise = 0;
    for (std::size_t i = 0; i < codes.size(); ++i) {
        const float value = quantiser.value(codes[i]);
        const double error = double{reference[i]} - value;
        noise += std::isfinite(error) && std::isfinite(fixed[i]) ? error * error : 0;
        sums.atLimit += codes[i] <= quantiser.lowest() || codes[i] >= quantiser.highest() ? 1 : 0;
        sums.disagreeing += std::abs(value - fixed[i]) > printed * (1 + std::abs(value)) ? 1 : 0;
    }
    sums.noiseOfCodes += noise;
    sums.decoded += codes.size();
}

template <typename T>
void readBlock(const tensors::Bytes& bytes, std::uint64_t start, std::vector<T>& block, std::size_t count)
{
    block.resize(count);
    bytes.read(start * sizeof(T), block.data(), count * sizeof(T));
}

/// `codes` may be null.
std::vector<Sums> sumChannels(const LayerInfo& layer, const tensors::Bytes& reference, const tensors::Bytes& fixed,
                              const tensors::Bytes* codes, Progress& progress)
{
    const std::uint64_t total = tensors::elementCount(*layer.info.shape);
    std::vector<Sums> channels(total == 0 ? 0 : layer.info.channels());
    std::vector<float> referenceBlock;
    std::vector<float> fixedBlock;
    std::vector<std::int32_t> codeBlock;
    const auto addStretch = [&](std::size_t channel, std::size_t first, std::size_t end) {
        addValues({&referenceBlock[first], end - first}, &fixedBlock[first], channels[channel]);
        if (codes) {
            const std::span stretch(&codeBlock[first], end - first);
            addCodes(stretch, channels[channel]);
            if (layer.quantisation) {
                addDecoded(stretch, &referenceBlock[first], &fixedBlock[first], {*layer.quantisation, channel},
                           channels[channel]);
            }
        }
    };
    for (std::uint64_t start = 0; start < total; start += blockValues) {
        progress.stopIfCancelled();
        const std::size_t count = std::min<std::uint64_t>(blockValues, total - start);
        readBlock(reference, start, referenceBlock, count);
        readBlock(fixed, start, fixedBlock, count);
        if (codes) {
            readBlock(*codes, start, codeBlock, count);
        }
        forEachChannelStretch(layer.info, start, count, addStretch);
    }
    for (std::size_t channel = 0; layer.quantisation && channel < channels.size(); ++channel) {
        Sums& sums = channels[channel];
        const double step = layer.quantisation->step(channel);
        sums.hasSteps = true;
        sums.squaredSteps = sums.noise / (step * step);
        sums.maxSteps = sums.maxError / step;
    }
    return channels;
}

/// What the sums show to be wrong with the files, as opposed to the quantisation.
std::string doubtAbout(const LayerInfo& layer, const RunPair& pair, const Sums& sums)
{
    if (sums.notFinite > 0) {
        return fmt::format("For {}, {} of {} NaN or infinite on one side or both. The figures leave them out.",
                           pair.input, counted(sums.notFinite, "value"),
                           layer.name() + (sums.notFinite == 1 ? " is" : " are"));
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

/// Runs `work`, and gives the message of a fault in the input. Any other ends the whole measurement.
template <typename Work>
std::string inputFaultOf(const Work& work)
{
    const auto done = guarded(work);
    if (!done && done.error().kind != Error::Kind::Input) {
        throw Failure(done.error());
    }
    return done ? std::string() : done.error().message();
}

LayerFigures measureRun(const LayerInfo& layer, const RunPair& pair, const MeasureOptions& options, Progress& progress)
{
    const bool inFloat = pair.reference.dumps(layer.stem);
    const bool inFixed = pair.fixed.dumps(layer.stem);
    if ((inFloat || inFixed) && !layer.problem.empty()) {
        return {State::Unreadable, layer.problem};
    }
    if (!inFloat || !inFixed) {
        return {inFloat ? State::OnlyFloat : inFixed ? State::OnlyFixed : State::NotDumped};
    }
    LayerFigures figures{.state = State::Compared, .inputs = 1};
    const std::string fault = inputFaultOf([&] {
        const auto reference = readFloatValues(layer, pair.reference, progress);
        const auto fixed = readFixedValues(layer, pair.fixed, progress);
        tensors::BytesPtr codes;
        if (options.codes) {
            figures.problem = inputFaultOf([&] { codes = readCodes(layer, pair.fixed, progress); });
        }
        figures.channels = sumChannels(layer, *reference, *fixed, codes.get(), progress);
    });
    if (!fault.empty()) {
        return {State::Unreadable, fault};
    }
    for (const Sums& channel : figures.channels) {
        figures.sums += channel;
    }
    if (figures.problem.empty()) {
        figures.problem = doubtAbout(layer, pair, figures.sums);
    }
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

std::vector<LayerMeasurement> measureLayers(const TestCase& found, const MeasureOptions& options, bool reportSteps,
                                            Progress& progress)
{
    std::vector<LayerMeasurement> layers(found.layers.size());
    parallelFor(layers.size(), [&](std::size_t index) {
        for (const RunPair& pair : found.runs) {
            progress.stopIfCancelled();
            auto& run = layers[index].runs.emplace_back(measureRun(found.layers[index], pair, options, progress));
            pool(layers[index].pooled, run);
            if (!options.channelsOfRuns) {
                run.channels = std::vector<Sums>();
            }
            progress.advance(reportSteps ? 1 : 0);
        }
    });
    return layers;
}

void addModeToScore(const TestCase& found, CaseScore& score, Progress& progress)
{
    const auto layers = measureLayers(found, {.codes = false}, false, progress);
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

Sums& Sums::operator+=(const Sums& other)
{
    count += other.count;
    notFinite += other.notFinite;
    signal += other.signal;
    noise += other.noise;
    maxError = std::max(maxError, other.maxError);
    hasSteps = hasSteps || other.hasSteps;
    squaredSteps += other.squaredSteps;
    maxSteps = std::max(maxSteps, other.maxSteps);
    codes += other.codes;
    lowestCode = std::min(lowestCode, other.lowestCode);
    highestCode = std::max(highestCode, other.highestCode);
    decoded += other.decoded;
    atLimit += other.atLimit;
    disagreeing += other.disagreeing;
    noiseOfCodes += other.noiseOfCodes;
    return *this;
}

std::optional<double> Sums::snr() const
{
    return count > 0 ? std::optional(decibels(signal, noise)) : std::nullopt;
}

std::optional<double> Sums::snrFromCodes() const
{
    return count > 0 && decoded == count + notFinite ? std::optional(decibels(signal, noiseOfCodes)) : std::nullopt;
}

std::optional<double> Sums::rmsSteps() const
{
    return count > 0 && hasSteps ? std::optional(std::sqrt(squaredSteps / static_cast<double>(count))) : std::nullopt;
}

double Sums::percentAtLimit() const
{
    return decoded > 0 ? 100 * static_cast<double>(atLimit) / static_cast<double>(decoded) : 0;
}

std::string_view stateName(LayerFigures::State state)
{
    constexpr std::array<std::string_view, 5> names{"compared", "not-dumped", "missing", "only-in-candidate",
                                                    "unreadable"};
    return names[static_cast<std::size_t>(state)];
}

Result<std::vector<LayerMeasurement>> measureCase(const TestCase& found, const MeasureOptions& options,
                                                  Progress& progress)
{
    progress.begin("Measuring layers", found.layers.size() * found.runs.size());
    return guarded([&] { return measureLayers(found, options, true, progress); });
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

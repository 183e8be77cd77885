// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/diagnosing/classify.h"
#include "core/compare/diagnosing/diagnose.h"
#include "core/compare/measuring/rounding.h"

#include <algorithm>
#include <cmath>

namespace assay::compare {
namespace {

using Ground = Drop::Ground;

/// The layers that were not compared, back to the last one with a score.
std::vector<std::size_t> unpairedBefore(const Comparison& comparison, std::size_t layer)
{
    const Diagnosis& diagnosis = comparison.diagnosis;
    std::vector<std::size_t> unpaired;
    auto earlier = std::find(diagnosis.sequence.rbegin(), diagnosis.sequence.rend(), layer);
    for (++earlier; earlier != diagnosis.sequence.rend() && !comparison.layers[*earlier].score; ++earlier) {
        if (comparison.layers[*earlier].status != Status::Compared) {
            unpaired.push_back(*earlier);
        }
    }
    std::ranges::reverse(unpaired);
    return unpaired;
}

/// One rounding of this layer, in its own precision, is all that may be called noise in a suspect.
double ownNoiseFloor(const LayerResult& layer, Progress& progress)
{
    if (layer.steps) {
        return layer.steps->rms <= 1 ? -INFINITY : INFINITY;
    }
    const LayerPair pair = orThrow(LayerPair::open(*layer.reference, *layer.candidate, {}, progress));
    return explainedSnr(roundingOf(*layer.reference, *layer.candidate, pair).precision, 1);
}

/// Of a layer that has a score, which keeps it finite where the reference is all zero.
double snrOf(const LayerResult& layer)
{
    return std::max(layer.figures.snr().value_or(INFINITY), *layer.score);
}

/// Walks the layers in order, up to the first in which the sides are not of one kind.
class SuspectFinder {
public:
    SuspectFinder(Comparison& comparison, const Evidence& evidence, Progress& progress)
        : m_comparison(comparison), m_evidence(evidence), m_progress(progress), m_lowest(comparison.diagnosis.cap)
    {
    }

    void run()
    {
        Diagnosis& diagnosis = m_comparison.diagnosis;
        bool finite = true;
        for (const std::size_t index : diagnosis.sequence) {
            LayerResult& layer = m_comparison.layers[index];
            finite = finite && index != m_evidence.firstStray;
            if (layer.status != Status::Compared || (m_evidence.ancestors && index >= m_evidence.ancestors->size())) {
                continue;
            }
            const double before = m_evidence.ancestors ? (*m_evidence.ancestors)[index].value_or(m_lowest) : m_lowest;
            if (layer.score) {
                layer.drop = std::max(0.0, before - *layer.score);
            }
            if (finite) {
                weigh(index, before);
            }
            m_lowest = std::min(m_lowest, layer.score.value_or(m_lowest));
        }
        listLargestDrops();
        chooseSuspects();
    }

private:
    struct Lead {
        Drop drop;
        double soundScore = 0;
    };

    void weigh(std::size_t index, double before)
    {
        // A sound index lies about this many dB within what rounding explains.
        constexpr double nearRounding = 10;
        const LayerResult& layer = m_comparison.layers[index];
        if (layer.score) {
            m_drops.push_back({index, layer.worstChannel, *layer.drop});
        }
        if (layer.misplaced) {
            m_leads.push_back({{index, std::nullopt, 0, Ground::Values}, before});
        } else if (layer.own && layer.own->excess > 0 && layer.baselineFigures != layer.figures) {
            const double sound = layer.own->score.value_or(0) + layer.own->excess + nearRounding;
            m_leads.push_back({{index, layer.own->worstChannel, layer.own->excess, Ground::OwnError}, sound});
        } else if (!layer.own && holdIndices(*layer.reference, *layer.candidate)) {
            weighIndices(index);
        } else if (layer.score && (!layer.own || m_evidence.byBaseline)) {
            weighScore(index, before);
        }
        if (layer.score) {
            remember(layer, *m_evidence.scores[index]);
        }
    }

    void remember(const LayerResult& layer, double uncapped)
    {
        m_finest = std::min(m_finest, uncapped);
        m_lowestSnr = std::min(m_lowestSnr, snrOf(layer));
        m_scores.push_back(*layer.score);
        for (std::size_t i = 0; i < layer.inputs.size(); ++i) {
            m_lowestByInput[i] = std::min(m_lowestByInput[i], layer.inputs[i].score.value_or(INFINITY));
        }
    }

    void weighScore(std::size_t index, double before)
    {
        const LayerResult& layer = m_comparison.layers[index];
        const auto leadOf = [&](double fall, double sound) { return Lead{{index, layer.worstChannel, fall}, sound}; };
        const double least = m_evidence.leastDrop;
        if (m_evidence.byBaseline) {
            const double below = layer.baselineScore.value_or(*layer.score) - *layer.score;
            if (below >= least && !std::exchange(m_fellBelowBaseline, true)) {
                m_leads.push_back({{index, layer.worstChannel, below, Ground::Baseline}, *layer.baselineScore});
            }
        } else if (*layer.drop >= least) {
            followFlip();
            m_leads.push_back(leadOf(*layer.drop, before));
        } else if (const double fall = m_lowestSnr - snrOf(layer); fall >= least) {
            // A few noisy channels early on keep all scores low, and would hide a fault in a whole layer.
            m_leads.push_back(leadOf(fall, before));
        } else if (const double own = dropOfWorstInput(layer); own >= least + forManyInputs) {
            followFlip();
            m_leads.push_back(leadOf(own, m_lowestByInput[*layer.worstInput]));
        } else if (leavesSinglePrecision(*m_evidence.scores[index])) {
            const double sound = std::min(m_finest, singleScore);
            m_leads.push_back(leadOf(sound - *m_evidence.scores[index], sound));
        } else if (m_leads.empty() && stepsDownForGood(index)) {
            followFlip();
            m_leads.push_back(leadOf(fall, before));
        } else if (m_leads.empty()) {
            weighKind(index, before);
        }
    }

    /// Among many sound inputs, the pooled score thins out a fault that only one of them meets.
    double dropOfWorstInput(const LayerResult& layer) const
    {
        constexpr std::uint64_t fewestValues = 64;
        if (!layer.worstInput || layer.reference->count() < fewestValues) {
            return 0;
        }
        return m_lowestByInput[*layer.worstInput] - layer.inputs[*layer.worstInput].score.value_or(INFINITY);
    }

    /// The cap allows for float16 weights or arithmetic behind float32 values. Those show from the first layers on, so
    /// after a long stretch at float32's own level, the cap would only hide a fault.
    bool leavesSinglePrecision(double score) const
    {
        constexpr std::size_t fewestLayers = 6;
        constexpr double fall = 30;
        return m_finest >= nearSingle && score < std::min(m_finest, singleScore) - fall &&
               m_scores.size() >= fewestLayers && 5 * m_scores.size() >= m_comparison.layers.size() &&
               m_comparison.precision == Precision::Single;
    }

    /// In floating point, each layer adds about as much error as the one before. One whose sums cancel adds more, which
    /// the next layers dilute. So a step that multiplies all the error so far by 16, and then holds, is no rounding.
    bool stepsDownForGood(std::size_t index) const
    {
        constexpr double step = 12;
        constexpr double recovery = 2;
        constexpr std::size_t fewestLater = 3;
        constexpr std::size_t mostLater = 16;
        const double floor = explainedSnr(std::max(m_comparison.precision, Precision::Half), m_scores.size());
        const double snr = snrOf(m_comparison.layers[index]);
        if (m_comparison.precision == Precision::Quantised || snr > std::min(floor, m_lowestSnr - step)) {
            return false;
        }
        const std::vector<std::size_t>& sequence = m_comparison.diagnosis.sequence;
        std::vector<double> later;
        for (auto next = std::ranges::find(sequence, index) + 1; next != sequence.end() && later.size() < mostLater;
             ++next) {
            if (const LayerResult& layer = m_comparison.layers[*next]; layer.score) {
                later.push_back(snrOf(layer));
            }
        }
        const auto staysLow = [&](double other) { return other < std::min(floor, m_lowestSnr - step + recovery); };
        const auto fallsOn = [&](double other) { return snr - other > (m_lowestSnr - snr) / 2; };
        return later.size() >= fewestLater && 3 * std::ranges::count_if(later, staysLow) >= 2 * std::ssize(later) &&
               std::count_if(later.begin(), later.begin() + fewestLater, fallsOn) <= 1;
    }

    /// Rounding can make a layer fall some way, but not by a gain in a few of its indices. In floating point, neither
    /// does it shift or clip them by much; quantised constants and a calibration do.
    void weighKind(std::size_t index, double before)
    {
        constexpr std::ptrdiff_t lastFew = 6;
        constexpr double someWay = 8;
        constexpr double longWay = 12;
        constexpr double threePercent = 30;
        constexpr int mostExamined = 12;
        const LayerResult& layer = m_comparison.layers[index];
        const bool quantised = m_comparison.precision == Precision::Quantised;
        const double floor = explainedSnr(std::max(m_comparison.precision, Precision::Half), m_scores.size());
        const bool fallsFar = *layer.drop >= longWay && *layer.score < floor;
        const auto recent = std::min_element(m_scores.end() - std::min(lastFew, std::ssize(m_scores)), m_scores.end());
        const double sound = fallsFar || recent == m_scores.end() ? before : *recent;
        const bool standsOut = !quantised && sound - *layer.score >= someWay && *layer.score < threePercent;
        if (!(fallsFar || standsOut) || ++m_doubted > mostExamined) {
            return;
        }
        const Lead lead{{index, layer.worstChannel, sound - *layer.score}, sound};
        const Drop drop = examined(m_comparison, lead.drop, sound, m_progress);
        const DifferenceKind kind = drop.difference.within.value_or(drop.difference.kind);
        const bool neverRounding = kind == DifferenceKind::Gain || kind == DifferenceKind::Reordered;
        if (!drop.where.empty() && (neverRounding || (fallsFar && !quantised && isSpecific(kind)))) {
            m_leads.push_back(lead);
        }
    }

    /// A fall soon after choices that noise has flipped starts with those.
    void followFlip()
    {
        constexpr std::size_t soon = 32;
        if (m_flipped && m_leads.empty() && m_scores.size() <= m_scoredAtFlip + soon) {
            m_leads.push_back({{*m_flipped, std::nullopt, 0, Ground::Values}, m_lowest});
        }
    }

    /// Noise flips the choices that were close: the more candidates there are, the more of them.
    void weighIndices(std::size_t index)
    {
        constexpr double mostCandidates = 1000;
        constexpr double mostFlipped = 0.5;
        const LayerResult& layer = m_comparison.layers[index];
        const bool asBaseline = layer.baselineFigures == layer.figures;
        // Sums of products in a quantised model are whole numbers too.
        const bool areSums = m_comparison.precision == Precision::Quantised &&
                             layer.figures.snr() > m_lowest - m_evidence.leastDrop && m_finest < INFINITY;
        if (layer.figures.absoluteMax == 0 || asBaseline || areSums || !m_leads.empty()) {
            return;
        }
        const double noise = std::pow(10, -m_finest / 20);
        const double share =
            std::min(mostFlipped, noise * std::clamp(layer.figures.referenceMax, 10.0, mostCandidates));
        const auto unequal = guarded([&] { return unequalValues(layer, m_progress); });
        m_progress.stopIfCancelled();
        const double explained = share * static_cast<double>(layer.reference->count());
        if (static_cast<double>(unequal.value_or(0)) > (m_finest < nearSingle ? std::ceil(explained) : explained)) {
            m_leads.push_back({{index, std::nullopt, 0, Ground::Values}, m_lowest});
        } else {
            m_flipped = index;
            m_scoredAtFlip = m_scores.size();
        }
    }

    void listLargestDrops()
    {
        constexpr std::size_t mostDrops = 5;
        constexpr double leastListed = 0.05;
        std::erase_if(m_drops, [&](const Drop& drop) { return drop.decibels < leastListed; });
        std::ranges::stable_sort(m_drops, std::greater(), &Drop::decibels);
        m_drops.resize(std::min(mostDrops, m_drops.size()));
        m_comparison.diagnosis.largestDrops = m_drops;
    }

    /// Near an overflow, sums cancel and lose digits in one layer, and the next has them back.
    bool healsBeforeOverflow(const Drop& drop) const
    {
        constexpr double nearlyBack = 10;
        const auto& sequence = m_comparison.diagnosis.sequence;
        const LayerResult& layer = m_comparison.layers[drop.layer];
        if (!m_evidence.firstStray || drop.ground != Ground::EarlierLayers) {
            return false;
        }
        return std::any_of(std::ranges::find(sequence, drop.layer), std::ranges::find(sequence, *m_evidence.firstStray),
                           [&](std::size_t later) {
                               const LayerResult& other = m_comparison.layers[later];
                               return other.figures.absoluteMax > 0 &&
                                      other.score > *layer.score + drop.decibels - nearlyBack;
                           });
    }

    void chooseSuspects()
    {
        // Own errors are independent of each other, while later drops may only echo the first.
        constexpr std::size_t mostDrops = 3;
        constexpr std::size_t mostOwn = 10;
        std::vector<Drop>& suspects = m_comparison.diagnosis.suspects;
        const std::size_t earliest = m_leads.empty() ? 0 : m_leads.front().drop.layer;
        const auto rank = [](const Lead& lead) {
            return std::tuple(lead.drop.ground == Ground::Values, lead.drop.ground == Ground::OwnError,
                              lead.drop.decibels);
        };
        std::ranges::stable_sort(m_leads, std::greater(), rank);
        const auto isEarliest = [&](const Lead& lead) { return lead.drop.layer == earliest; };
        bool earliestWaits = true;
        for (const Lead& lead : m_leads) {
            earliestWaits = earliestWaits && !isEarliest(lead);
            const std::size_t most =
                (lead.drop.ground == Ground::OwnError ? mostOwn : mostDrops) - (earliestWaits ? 1 : 0);
            if ((suspects.size() >= most && !isEarliest(lead)) ||
                m_comparison.diagnosis.suspectAt(lead.drop.layer) != nullptr) {
                continue;
            }
            Drop drop = examined(m_comparison, lead.drop, lead.soundScore, m_progress);
            if (drop.layer == m_flipped) {
                drop.difference.description += ", which rounding may do where choices are close";
            }
            if (isSpecific(drop.difference.kind) || !healsBeforeOverflow(drop)) {
                suspects.push_back(std::move(drop));
            }
        }
    }

    /// In dB: the usual and the lowest score of sound float32, and how much further one of many inputs may fall by
    /// chance.
    static constexpr double singleScore = 120;
    static constexpr double nearSingle = 100;
    static constexpr double forManyInputs = 5;

    Comparison& m_comparison;
    const Evidence& m_evidence;
    Progress& m_progress;
    /// The lowest score so far, the lowest SNR, and the lowest score without the cap.
    double m_lowest;
    double m_lowestSnr = m_lowest;
    double m_finest = INFINITY;
    std::vector<double> m_lowestByInput = std::vector<double>(m_comparison.inputs.pool.size(), m_lowest);
    std::vector<double> m_scores;
    int m_doubted = 0;
    bool m_fellBelowBaseline = false;
    /// The last layer of indices whose differences noise explains.
    std::optional<std::size_t> m_flipped;
    std::size_t m_scoredAtFlip = 0;
    std::vector<Drop> m_drops;
    std::vector<Lead> m_leads;
};

} // namespace

Drop examined(const Comparison& comparison, Drop drop, double soundScore, Progress& progress)
{
    const LayerResult& layer = comparison.layers[drop.layer];
    auto found = guarded([&] { return examine(layer, {soundScore, ownNoiseFloor(layer, progress)}, progress); });
    progress.stopIfCancelled();
    if (found) {
        drop.difference = std::move(found->difference);
        drop.where = std::move(found->where);
    }
    if (comparison.diagnosis.order != OrderSource::Unknown) {
        drop.unpairedBefore = unpairedBefore(comparison, drop.layer);
    }
    return drop;
}

void findSuspects(Comparison& comparison, const Evidence& evidence, Progress& progress)
{
    SuspectFinder(comparison, evidence, progress).run();
}

} // namespace assay::compare

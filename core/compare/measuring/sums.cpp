// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/measuring/sums.h"

#include "core/compare/measuring/kernel.h"
#include "core/compare/measuring/pieces.h"

#include <array>
#include <cfloat>
#include <cmath>

namespace assay::compare {
namespace {

/// Goes over a layer in runs that lie at one index of each outer axis. The innermost axis, whose index changes with
/// every value, is summed lane by lane, in rows of whole turns.
class Summer {
public:
    Summer(const LayerPair& pair, const std::vector<int>& axes, const Tolerance& tolerance)
        : m_pair(pair), m_tolerance(tolerance), m_strides(tensors::stridesOf(pair.shape()))
    {
        constexpr std::size_t shortestRow = 256;
        for (const int axis : axes) {
            const auto length = static_cast<std::size_t>(pair.shape()[axis]);
            m_all.axes.push_back({axis, std::vector<double>(length), std::vector<double>(length)});
            if (length > 1 && m_strides[axis] == 1) {
                m_row = (shortestRow + length - 1) / length * length;
            } else if (length > 1) {
                m_run = m_strides[axis];
            }
        }
    }

    template <typename Value>
    LayerSums run(Progress& progress)
    {
        foldPieces(
            m_pair.count(), progress, [&](Stretch piece) { return sumPiece<Value>(piece); },
            [&](const Part& part) { join(part); });
        return std::move(m_all);
    }

private:
    struct Part {
        std::uint64_t firstRun = 0;
        Figures figures;
        AxisEnergies runs;
        AxisEnergies lanes;
    };

    template <typename Value>
    Part sumPiece(Stretch piece) const
    {
        const std::size_t runs = (piece.end() - 1) / m_run - piece.first / m_run + 1;
        Part part{piece.first / m_run,
                  {},
                  {0, std::vector<double>(runs), std::vector<double>(runs)},
                  {0, std::vector<double>(m_row), std::vector<double>(m_row)}};
        forEachBlock<Value>(m_pair, piece, [&](Stretch block, const Value* a, const Value* b) {
            // The block's first run may have begun in the block before.
            double& signal = part.runs.signal[block.first / m_run - part.firstRun];
            double& error = part.runs.error[block.first / m_run - part.firstRun];
            const std::pair begun(signal, error);
            part.figures +=
                figuresOf(a, b, block.count, m_tolerance, {m_run - block.first % m_run, m_run, &signal, &error});
            signal += begun.first;
            error += begun.second;
            if (m_row > 0) {
                for (std::size_t done = 0, at = block.first % m_row; done < block.count; done += m_row - at, at = 0) {
                    addSquares(a + done, b + done, std::min(m_row - at, block.count - done), &part.lanes.signal[at],
                               &part.lanes.error[at]);
                }
            }
        });
        return part;
    }

    void join(const Part& part)
    {
        m_all.figures += part.figures;
        for (AxisEnergies& along : m_all.axes) {
            const std::size_t length = along.signal.size();
            const bool innermost = length > 1 && m_strides[along.axis] == 1;
            const AxisEnergies& from = innermost ? part.lanes : part.runs;
            const std::uint64_t first = innermost ? 0 : part.firstRun;
            const std::uint64_t each = innermost || length == 1 ? 1 : m_strides[along.axis] / m_run;
            std::size_t index = first / each % length;
            for (std::uint64_t i = 0, left = each - first % each; i < from.signal.size(); ++i) {
                along.signal[index] += from.signal[i];
                along.error[index] += from.error[i];
                if (--left == 0) {
                    left = each;
                    index = index + 1 == length ? 0 : index + 1;
                }
            }
        }
    }

    const LayerPair& m_pair;
    const Tolerance& m_tolerance;
    tensors::Shape m_strides;
    std::uint64_t m_run = UINT64_MAX;
    std::size_t m_row = 0;
    LayerSums m_all;
};

/// The least size of a mask that stands well apart from values of this size. Values that run on into a spelling of a
/// mask are values, and an infinity among them is an overflow.
std::optional<double> maskLevelAbove(double largest)
{
    constexpr std::array levels{1e4, 65504.0, 1e9, 1e20, DBL_MAX};
    const auto* level = std::ranges::find_if(levels, [&](double size) { return largest < size / 2; });
    return level != levels.end() ? std::optional(*level) : std::nullopt;
}

/// `filtered` sums the layer again, as the filter then has it.
void leaveMasksOut(LayerSums& sums, ValueFilter& filter, const std::function<LayerSums()>& filtered)
{
    const Figures& before = sums.figures;
    if (before.inf == 0 && maskLevelAbove(before.referenceMax) == maskLevelAbove(0)) {
        return;
    }
    for (filter.maskLevel = maskLevelAbove(0); filter.maskLevel;) {
        LayerSums rest = filtered();
        const auto needed = maskLevelAbove(rest.figures.referenceMax);
        // Where nothing else is left, as of a lone log-likelihood, finite values near each other are no masks.
        const bool mereValues = rest.figures.finite() == 0 && before.inf == 0 && before.snr() > 20.0;
        if (rest.figures.nan == before.nan || mereValues) {
            filter.maskLevel.reset();
        } else if (needed && needed <= filter.maskLevel) {
            sums = std::move(rest);
            return;
        } else {
            filter.maskLevel = needed;
        }
    }
}

/// Within 1e±100, the squares of all the values that matter fit a double, and so do their sums.
double unitFor(const Figures& figures)
{
    const double largest = std::min(std::max(figures.referenceMax, figures.absoluteMax), DBL_MAX);
    return largest > 1e100 || (largest > 0 && largest < 1e-100) ? std::ldexp(1.0, std::ilogb(largest)) : 1;
}

} // namespace

LayerSums& LayerSums::operator+=(const LayerSums& other)
{
    const double before = figures.unit;
    figures += other.figures;
    // The first is over 1 only where there was no energy to scale.
    const double own = std::min(1.0, std::pow(before / figures.unit, 2));
    const double others = std::min(1.0, std::pow(other.figures.unit / figures.unit, 2));
    for (const AxisEnergies& added : other.axes) {
        auto along = std::ranges::lower_bound(axes, added.axis, {}, &AxisEnergies::axis);
        if (along == axes.end() || along->axis != added.axis) {
            along = axes.insert(along, {added.axis});
        }
        for (const auto member : {&AxisEnergies::signal, &AxisEnergies::error}) {
            std::vector<double>& sums = (*along).*member;
            sums.resize(std::max(sums.size(), (added.*member).size()));
            for (std::size_t i = 0; i < sums.size(); ++i) {
                sums[i] = own * sums[i] + (i < (added.*member).size() ? others * (added.*member)[i] : 0);
            }
        }
    }
    return *this;
}

LayerSums sumsOf(const LayerPair& pair, const std::vector<int>& axes, const Tolerance& tolerance, Progress& progress)
{
    Summer summer(pair, axes, tolerance);
    return pair.fitsFloat() ? summer.run<float>(progress) : summer.run<double>(progress);
}

LayerSums judgedSumsOf(const LayerPair& pair, ValueFilter& filter, const std::vector<int>& axes,
                       const Tolerance& tolerance, Progress& progress)
{
    const auto filtered = [&] { return sumsOf(pair.filtered(filter), axes, tolerance, progress); };
    LayerSums sums = sumsOf(pair, axes, tolerance, progress);
    const Figures all = sums.figures;
    if (!filter.cuts.empty()) {
        sums = filtered();
    }
    if (isFloating(pair.reference().type) && isFloating(pair.candidate().type)) {
        leaveMasksOut(sums, filter, filtered);
    }
    Figures judged = sums.figures;
    if (filter.unit = unitFor(judged); filter.unit != 1) {
        sums = filtered();
        judged.takeSumsOf(sums.figures, filter.unit);
    }
    judged.takeCountsOf(all);
    sums.figures = judged;
    return sums;
}

} // namespace assay::compare

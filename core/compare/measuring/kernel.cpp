// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/measuring/kernel.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/compare/measuring/kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace assay::compare::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::ScalableTag<double>;
using Vector = hn::Vec<Doubles>;
constexpr Doubles doubles;

HWY_INLINE Vector loadWide(const double* from)
{
    return hn::LoadU(doubles, from);
}

HWY_INLINE Vector loadWide(const float* from)
{
    return hn::PromoteTo(doubles, hn::LoadU(hn::Rebind<float, Doubles>(), from));
}

template <bool Overlaps, typename Value>
HWY_INLINE Vector loadUnseen(const Value* from, std::size_t seen)
{
    return Overlaps ? hn::IfThenZeroElse(hn::FirstN(doubles, std::min(seen, hn::Lanes(doubles))), loadWide(from))
                    : loadWide(from);
}

HWY_INLINE double sumOfLanes(Vector lanes)
{
    return hn::GetLane(hn::SumOfLanes(doubles, lanes));
}

/// The sums of Figures, a lane at a time. The first two start anew with each run.
struct Sums {
    Vector reference, error, candidate, product, absolute, largest;

    static HWY_INLINE Sums zero()
    {
        const Vector none = hn::Zero(doubles);
        return {none, none, none, none, none, none};
    }

    HWY_INLINE void add(Vector a, Vector b)
    {
        const Vector distance = hn::Abs(hn::Sub(a, b));
        reference = hn::MulAdd(a, a, reference);
        candidate = hn::MulAdd(b, b, candidate);
        product = hn::MulAdd(a, b, product);
        error = hn::MulAdd(distance, distance, error);
        absolute = hn::Add(absolute, distance);
        largest = hn::Max(largest, distance);
    }

    HWY_INLINE void storeIn(Figures& figures) const
    {
        figures.candidateEnergy = sumOfLanes(candidate);
        figures.product = sumOfLanes(product);
        figures.absoluteSum = sumOfLanes(absolute);
        figures.absoluteMax = hn::GetLane(hn::MaxOfLanes(doubles, largest));
    }
};

/// Judges without dividing, and in the values' own type: one bound lies a little inside the tolerance and one a little
/// outside. Its counts hold if no pair falls between the two, and no value is near the type's largest.
template <typename Value>
struct QuickJudge {
    using Tag = hn::ScalableTag<Value>;
    using Values = hn::Vec<Tag>;
    using Limits = std::numeric_limits<Value>;
    /// Products of two such numbers are finite.
    static constexpr double large = sizeof(Value) == sizeof(float) ? 1e18 : 1e150;

    Values inside, outside, absoluteInside, absoluteOutside, largestReference;
    Sums sums;
    std::size_t withinInside = 0;
    std::size_t withinOutside = 0;

    static HWY_INLINE QuickJudge of(const Tolerance& tolerance)
    {
        constexpr double rounding = 4 * Limits::epsilon();
        const auto all = [](double value) { return static_cast<Value>(std::min(value, large)); };
        const double share = tolerance.percent / 100;
        const double margin = share * rounding + (1 + share) * 0x1p-46;
        const double room = tolerance.absolute > 0 ? tolerance.absolute * rounding + Limits::min() : 0;
        return {hn::Set(Tag(), all(share - margin)),
                hn::Set(Tag(), all(share + margin)),
                hn::Set(Tag(), all(std::max(0.0, tolerance.absolute - room))),
                hn::Set(Tag(), all(tolerance.absolute + room)),
                hn::Zero(Tag()),
                Sums::zero()};
    }

    /// Takes one vector of each side, whose first `seen` lanes count as zeros.
    template <bool Overlaps>
    HWY_INLINE void add(const Value* reference, const Value* candidate, std::size_t seen)
    {
        for (std::size_t part = 0; part < hn::Lanes(Tag()); part += hn::Lanes(doubles)) {
            const std::size_t seenHere = seen > part ? seen - part : 0;
            sums.add(loadUnseen<Overlaps>(reference + part, seenHere),
                     loadUnseen<Overlaps>(candidate + part, seenHere));
        }
        Values a = hn::LoadU(Tag(), reference);
        Values b = hn::LoadU(Tag(), candidate);
        if constexpr (Overlaps) {
            a = hn::IfThenZeroElse(hn::FirstN(Tag(), seen), a);
            b = hn::IfThenZeroElse(hn::FirstN(Tag(), seen), b);
        }
        // Among subnormals, rounding is not relative; this covers it.
        const Values slack = hn::Set(Tag(), Limits::min());
        const Values size = hn::Abs(a);
        const Values distance = hn::Abs(hn::Sub(a, b));
        withinInside +=
            hn::CountTrue(Tag(), hn::Le(distance, hn::Max(hn::MulSub(size, inside, slack), absoluteInside)));
        withinOutside +=
            hn::CountTrue(Tag(), hn::Le(distance, hn::Max(hn::MulAdd(size, outside, slack), absoluteOutside)));
        largestReference = hn::Max(largestReference, size);
    }

    /// False if the counts may not hold.
    HWY_INLINE bool storeIn(Figures& figures, std::size_t fed, const Tolerance& tolerance) const
    {
        sums.storeIn(figures);
        figures.referenceMax = hn::GetLane(hn::MaxOfLanes(Tag(), largestReference));
        figures.error = fed - withinInside;
        return withinInside == withinOutside && std::isfinite(figures.absoluteSum) &&
               std::max({figures.referenceMax, tolerance.percent, tolerance.absolute}) < large / 2;
    }
};

/// judge() itself, on vectors.
struct ExactJudge {
    using Tag = Doubles;

    Vector less, more, absolute, largestReference;
    Sums sums;
    Figures counts;

    static HWY_INLINE ExactJudge of(const Tolerance& tolerance)
    {
        return {hn::Set(doubles, 100 - tolerance.percent), hn::Set(doubles, 100 + tolerance.percent),
                hn::Set(doubles, tolerance.absolute), hn::Zero(doubles), Sums::zero()};
    }

    template <bool Overlaps, typename Value>
    HWY_INLINE void add(const Value* reference, const Value* candidate, std::size_t seen)
    {
        Vector a = loadUnseen<Overlaps>(reference, seen);
        Vector b = loadUnseen<Overlaps>(candidate, seen);
        const auto nan = hn::Or(hn::IsNaN(a), hn::IsNaN(b));
        const auto finite = hn::And(hn::IsFinite(a), hn::IsFinite(b));
        counts.nan += hn::CountTrue(doubles, nan);
        counts.inf += hn::CountTrue(doubles, hn::Not(hn::Or(nan, finite)));
        counts.newNan += hn::CountTrue(doubles, hn::And(hn::IsFinite(a), nan));
        counts.newInf += hn::CountTrue(doubles, hn::And(hn::IsFinite(a), hn::IsInf(b)));
        const auto alike = hn::Or(hn::Eq(a, b), hn::And(hn::IsNaN(a), hn::IsNaN(b)));
        counts.unlike += hn::CountTrue(doubles, hn::Not(hn::Or(hn::IsFinite(a), alike)));
        a = hn::IfThenElseZero(finite, a);
        b = hn::IfThenElseZero(finite, b);
        const Vector one = hn::Div(hn::Mul(a, less), hn::Set(doubles, 100));
        const Vector other = hn::Div(hn::Mul(a, more), hn::Set(doubles, 100));
        const Vector distance = hn::Abs(hn::Sub(a, b));
        const auto between = hn::And(hn::Lt(hn::Min(one, other), b), hn::Lt(b, hn::Max(one, other)));
        counts.error += hn::CountTrue(doubles, hn::AndNot(between, hn::Gt(distance, absolute)));
        largestReference = hn::Max(largestReference, hn::Abs(a));
        sums.add(a, b);
    }

    HWY_INLINE bool storeIn(Figures& figures, std::size_t /*fed*/, const Tolerance& /*tolerance*/) const
    {
        figures = counts;
        sums.storeIn(figures);
        figures.referenceMax = hn::GetLane(hn::MaxOfLanes(doubles, largestReference));
        return true;
    }
};

/// A run's last vector reaches back over values that were seen already, and has zeros there; they pass. Pairs that no
/// vector can reach are taken the plain way.
template <typename Judge, typename Value>
HWY_INLINE std::optional<Figures> measureWith(const Value* a, const Value* b, std::size_t count,
                                              const Tolerance& tolerance, const RunSums& runs)
{
    const std::size_t lanes = hn::Lanes(typename Judge::Tag());
    Judge judge = Judge::of(tolerance);
    Figures plain;
    std::size_t fed = 0;
    double signal = 0;
    double error = 0;
    for (std::size_t run = 0, done = 0, left = runs.firstLength; done < count; left = runs.length, ++run) {
        const std::size_t end = done + std::min(left, count - done);
        for (; done + lanes <= end; done += lanes, fed += lanes) {
            judge.template add<false>(a + done, b + done, 0);
        }
        if (done < end && end >= lanes) {
            judge.template add<true>(a + end - lanes, b + end - lanes, done + lanes - end);
            fed += lanes;
            done = end;
        }
        double runSignal = sumOfLanes(judge.sums.reference);
        double runError = sumOfLanes(judge.sums.error);
        judge.sums.reference = judge.sums.error = hn::Zero(doubles);
        signal += runSignal;
        error += runError;
        if (done < end) {
            Figures few;
            for (; done < end; ++done) {
                few.add(a[done], b[done], tolerance);
            }
            plain += few;
            runSignal += few.referenceEnergy;
            runError += few.errorEnergy;
        }
        if (runs.signal != nullptr) {
            runs.signal[run] = runSignal;
            runs.error[run] = runError;
        }
    }
    Figures figures;
    if (!judge.storeIn(figures, fed, tolerance)) {
        return std::nullopt;
    }
    figures.referenceEnergy = signal;
    figures.errorEnergy = error;
    figures += plain;
    figures.pass = count - figures.error - figures.nan - figures.inf;
    return figures;
}

template <typename Value>
HWY_INLINE Figures measurePairs(const Value* a, const Value* b, std::size_t count, const Tolerance& tolerance,
                                const RunSums& runs)
{
    if (const auto quick = measureWith<QuickJudge<Value>>(a, b, count, tolerance, runs)) {
        return *quick;
    }
    return measureWith<ExactJudge>(a, b, count, tolerance, runs).value();
}

template <typename Value>
HWY_INLINE void squarePairs(const Value* a, const Value* b, std::size_t count, double* signal, double* error)
{
    std::size_t i = 0;
    for (; i + hn::Lanes(doubles) <= count; i += hn::Lanes(doubles)) {
        const Vector wideA = loadWide(a + i);
        const Vector wideB = loadWide(b + i);
        const auto finite = hn::And(hn::IsFinite(wideA), hn::IsFinite(wideB));
        const Vector value = hn::IfThenElseZero(finite, wideA);
        const Vector distance = hn::IfThenElseZero(finite, hn::Sub(wideA, wideB));
        hn::StoreU(hn::MulAdd(value, value, loadWide(signal + i)), doubles, signal + i);
        hn::StoreU(hn::MulAdd(distance, distance, loadWide(error + i)), doubles, error + i);
    }
    for (; i < count; ++i) {
        if (const double value = a[i]; std::isfinite(value) && std::isfinite(b[i])) {
            signal[i] += value * value;
            error[i] += (value - b[i]) * (value - b[i]);
        }
    }
}

Figures measureFloats(const float* a, const float* b, std::size_t count, const Tolerance& tolerance,
                      const RunSums& runs)
{
    return measurePairs(a, b, count, tolerance, runs);
}

Figures measureDoubles(const double* a, const double* b, std::size_t count, const Tolerance& tolerance,
                       const RunSums& runs)
{
    return measurePairs(a, b, count, tolerance, runs);
}

void squareFloats(const float* a, const float* b, std::size_t count, double* signal, double* error)
{
    squarePairs(a, b, count, signal, error);
}

void squareDoubles(const double* a, const double* b, std::size_t count, double* signal, double* error)
{
    squarePairs(a, b, count, signal, error);
}

} // namespace assay::compare::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace assay::compare {

HWY_EXPORT(measureFloats);
HWY_EXPORT(measureDoubles);
HWY_EXPORT(squareFloats);
HWY_EXPORT(squareDoubles);

Figures figuresOf(const float* reference, const float* candidate, std::size_t count, const Tolerance& tolerance,
                  const RunSums& runs)
{
    return HWY_DYNAMIC_DISPATCH(measureFloats)(reference, candidate, count, tolerance, runs);
}

Figures figuresOf(const double* reference, const double* candidate, std::size_t count, const Tolerance& tolerance,
                  const RunSums& runs)
{
    return HWY_DYNAMIC_DISPATCH(measureDoubles)(reference, candidate, count, tolerance, runs);
}

void addSquares(const float* reference, const float* candidate, std::size_t count, double* signal, double* error)
{
    HWY_DYNAMIC_DISPATCH(squareFloats)(reference, candidate, count, signal, error);
}

void addSquares(const double* reference, const double* candidate, std::size_t count, double* signal, double* error)
{
    HWY_DYNAMIC_DISPATCH(squareDoubles)(reference, candidate, count, signal, error);
}

} // namespace assay::compare
#endif

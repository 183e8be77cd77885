// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/measuring/kernel.h"

#include <cfloat>
#include <cmath>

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

/// The sums of Figures, a lane at a time.
struct Sums {
    Vector reference, candidate, product, error, absolute, largest, largestReference;

    static HWY_INLINE Sums zero()
    {
        const Vector none = hn::Zero(doubles);
        return {none, none, none, none, none, none, none};
    }

    HWY_INLINE void add(Vector a, Vector b, Vector distance)
    {
        reference = hn::MulAdd(a, a, reference);
        candidate = hn::MulAdd(b, b, candidate);
        product = hn::MulAdd(a, b, product);
        error = hn::MulAdd(distance, distance, error);
        absolute = hn::Add(absolute, distance);
        largest = hn::Max(largest, distance);
        largestReference = hn::Max(largestReference, hn::Abs(a));
    }

    HWY_INLINE void storeIn(Figures& figures) const
    {
        figures.referenceEnergy = hn::GetLane(hn::SumOfLanes(doubles, reference));
        figures.candidateEnergy = hn::GetLane(hn::SumOfLanes(doubles, candidate));
        figures.product = hn::GetLane(hn::SumOfLanes(doubles, product));
        figures.errorEnergy = hn::GetLane(hn::SumOfLanes(doubles, error));
        figures.absoluteSum = hn::GetLane(hn::SumOfLanes(doubles, absolute));
        figures.absoluteMax = hn::GetLane(hn::MaxOfLanes(doubles, largest));
        figures.referenceMax = hn::GetLane(hn::MaxOfLanes(doubles, largestReference));
    }
};

/// Judges without dividing: one bound lies a little inside the tolerance and one a little outside. Its counts hold if
/// no pair falls between the two and all are finite.
struct QuickJudge {
    Vector inside, outside, absolute;
    Sums sums;
    std::size_t withinInside = 0;
    std::size_t withinOutside = 0;

    static HWY_INLINE QuickJudge of(const Tolerance& tolerance)
    {
        const double share = tolerance.percent / 100;
        const double margin = (1 + share) * 0x1p-46;
        return {hn::Set(doubles, share - margin), hn::Set(doubles, share + margin),
                hn::Set(doubles, tolerance.absolute), Sums::zero()};
    }

    HWY_INLINE void add(Vector a, Vector b)
    {
        // Among subnormals, rounding is not relative; this covers it.
        const Vector slack = hn::Set(doubles, DBL_MIN);
        const Vector size = hn::Abs(a);
        const Vector distance = hn::Abs(hn::Sub(a, b));
        withinInside += hn::CountTrue(doubles, hn::Le(distance, hn::Max(hn::MulSub(size, inside, slack), absolute)));
        withinOutside += hn::CountTrue(doubles, hn::Le(distance, hn::Max(hn::MulAdd(size, outside, slack), absolute)));
        sums.add(a, b, distance);
    }
};

/// judge() itself, on vectors.
struct ExactJudge {
    Vector less, more, absolute;
    Sums sums;
    Figures counts;

    static HWY_INLINE ExactJudge of(const Tolerance& tolerance)
    {
        return {hn::Set(doubles, 100 - tolerance.percent), hn::Set(doubles, 100 + tolerance.percent),
                hn::Set(doubles, tolerance.absolute), Sums::zero()};
    }

    HWY_INLINE void add(Vector a, Vector b)
    {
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
        sums.add(a, b, distance);
    }
};

/// `count` is at least one vector. The last vector overlaps the one before, and has zeros where it does; they pass.
/// Returns how many lanes were fed.
template <typename Judge, typename Value>
HWY_INLINE std::size_t feed(Judge& judge, const Value* a, const Value* b, std::size_t count)
{
    const std::size_t lanes = hn::Lanes(doubles);
    std::size_t done = 0;
    for (; done + lanes <= count; done += lanes) {
        judge.add(loadWide(a + done), loadWide(b + done));
    }
    if (done < count) {
        const auto seen = hn::FirstN(doubles, done + lanes - count);
        judge.add(hn::IfThenZeroElse(seen, loadWide(a + count - lanes)),
                  hn::IfThenZeroElse(seen, loadWide(b + count - lanes)));
        done += lanes;
    }
    return done;
}

template <typename Value>
HWY_INLINE Figures measurePairs(const Value* a, const Value* b, std::size_t count, const Tolerance& tolerance)
{
    Figures figures;
    if (count < hn::Lanes(doubles)) {
        for (std::size_t i = 0; i < count; ++i) {
            figures.add(a[i], b[i], tolerance);
        }
        return figures;
    }
    QuickJudge quick = QuickJudge::of(tolerance);
    const std::size_t fed = feed(quick, a, b, count);
    quick.sums.storeIn(figures);
    figures.error = fed - quick.withinInside;
    if (quick.withinInside != quick.withinOutside ||
        !std::isfinite(figures.referenceEnergy + figures.candidateEnergy)) {
        ExactJudge exact = ExactJudge::of(tolerance);
        feed(exact, a, b, count);
        figures = exact.counts;
        exact.sums.storeIn(figures);
    }
    figures.pass = count - figures.error - figures.nan - figures.inf;
    return figures;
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

Figures measureFloats(const float* a, const float* b, std::size_t count, const Tolerance& tolerance)
{
    return measurePairs(a, b, count, tolerance);
}

Figures measureDoubles(const double* a, const double* b, std::size_t count, const Tolerance& tolerance)
{
    return measurePairs(a, b, count, tolerance);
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

Figures figuresOf(const float* reference, const float* candidate, std::size_t count, const Tolerance& tolerance)
{
    return HWY_DYNAMIC_DISPATCH(measureFloats)(reference, candidate, count, tolerance);
}

Figures figuresOf(const double* reference, const double* candidate, std::size_t count, const Tolerance& tolerance)
{
    return HWY_DYNAMIC_DISPATCH(measureDoubles)(reference, candidate, count, tolerance);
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

// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/figures.h"

#include <algorithm>
#include <cmath>

namespace assay::compare {
namespace {

std::optional<double> unlessNan(double value)
{
    return std::isnan(value) ? std::nullopt : std::optional(value);
}

void changeUnit(Figures& figures, double unit)
{
    const double ratio = figures.unit / unit;
    for (double* squares :
         {&figures.referenceEnergy, &figures.candidateEnergy, &figures.product, &figures.errorEnergy}) {
        *squares = *squares == 0 ? 0 : *squares * ratio * ratio;
    }
    figures.absoluteSum = figures.absoluteSum == 0 ? 0 : figures.absoluteSum * ratio;
    figures.unit = unit;
}

} // namespace

ValueVerdict judge(double reference, double candidate, const Tolerance& tolerance)
{
    if (std::isnan(reference) || std::isnan(candidate)) {
        return ValueVerdict::Nan;
    }
    if (std::isinf(reference) || std::isinf(candidate)) {
        return ValueVerdict::Inf;
    }
    const double less = reference * (100 - tolerance.percent) / 100;
    const double more = reference * (100 + tolerance.percent) / 100;
    const bool between = std::min(less, more) < candidate && candidate < std::max(less, more);
    return between || std::abs(reference - candidate) <= tolerance.absolute ? ValueVerdict::Pass : ValueVerdict::Error;
}

Figures& Figures::operator+=(const Figures& other)
{
    if (unit != other.unit) [[unlikely]] {
        const auto size = [](const Figures& figures) { return std::max(figures.referenceMax, figures.absoluteMax); };
        Figures scaled = other;
        changeUnit(*this, size(other) > size(*this) ? other.unit : unit);
        changeUnit(scaled, unit);
        return *this += scaled;
    }
    pass += other.pass;
    error += other.error;
    nan += other.nan;
    inf += other.inf;
    newNan += other.newNan;
    newInf += other.newInf;
    unlike += other.unlike;
    passLeftOut += other.passLeftOut;
    errorLeftOut += other.errorLeftOut;
    referenceEnergy += other.referenceEnergy;
    candidateEnergy += other.candidateEnergy;
    product += other.product;
    errorEnergy += other.errorEnergy;
    absoluteSum += other.absoluteSum;
    absoluteMax = std::max(absoluteMax, other.absoluteMax);
    referenceMax = std::max(referenceMax, other.referenceMax);
    return *this;
}

void Figures::add(double reference, double candidate, const Tolerance& tolerance)
{
    const ValueVerdict verdict = judge(reference, candidate, tolerance);
    if (verdict == ValueVerdict::Nan || verdict == ValueVerdict::Inf) {
        ++(verdict == ValueVerdict::Nan ? nan : inf);
        (verdict == ValueVerdict::Nan ? newNan : newInf) += std::isfinite(reference) ? 1 : 0;
        unlike += (std::isnan(reference) ? std::isnan(candidate) : std::isfinite(reference) || reference == candidate)
                      ? 0
                      : 1;
        return;
    }
    ++(verdict == ValueVerdict::Pass ? pass : error);
    const double distance = std::abs(reference - candidate);
    referenceEnergy += reference * reference;
    candidateEnergy += candidate * candidate;
    product += reference * candidate;
    errorEnergy += distance * distance;
    absoluteSum += distance;
    absoluteMax = std::max(absoluteMax, distance);
    referenceMax = std::max(referenceMax, std::abs(reference));
}

void Figures::takeSumsOf(const Figures& scaled, double divisor)
{
    unit = divisor;
    referenceEnergy = scaled.referenceEnergy;
    candidateEnergy = scaled.candidateEnergy;
    product = scaled.product;
    errorEnergy = scaled.errorEnergy;
    absoluteSum = scaled.absoluteSum;
}

void Figures::takeCountsOf(const Figures& all)
{
    passLeftOut = all.pass - pass;
    errorLeftOut = all.error - error;
    pass = all.pass;
    error = all.error;
    nan = all.nan;
    inf = all.inf;
}

std::optional<double> Figures::errorRate() const
{
    return unlessNan(100 * static_cast<double>(error) / static_cast<double>(finite()));
}

std::optional<double> Figures::judgedErrorRate() const
{
    return unlessNan(100 * static_cast<double>(error - errorLeftOut) / static_cast<double>(judged()));
}

std::optional<double> Figures::maxAbs() const
{
    return judged() > 0 ? std::optional(absoluteMax) : std::nullopt;
}

std::optional<double> Figures::meanAbs() const
{
    return unlessNan(absoluteSum / static_cast<double>(judged()) * unit);
}

std::optional<double> Figures::rmse() const
{
    return unlessNan(std::sqrt(errorEnergy / static_cast<double>(judged())) * unit);
}

std::optional<double> Figures::cosine() const
{
    const double lengths = std::sqrt(referenceEnergy) * std::sqrt(candidateEnergy);
    if (!(lengths > 0) || std::isinf(lengths)) {
        return std::nullopt;
    }
    return absoluteMax == 0 ? 1 : std::clamp(product / lengths, -1.0, 1.0);
}

std::optional<double> Figures::snr() const
{
    if (std::isinf(referenceEnergy) && absoluteMax > 0) {
        return std::nullopt;
    }
    return unlessNan(10 * std::log10(referenceEnergy / errorEnergy));
}

} // namespace assay::compare

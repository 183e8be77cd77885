// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/figures.h"

#include <algorithm>
#include <cmath>

namespace assay::compare {
namespace {

/// Sums of float64 values beyond 1e154 overflow, and their ratios say nothing.
std::optional<double> unlessNan(double value)
{
    return std::isnan(value) ? std::nullopt : std::optional(value);
}

} // namespace

Verdict judge(double reference, double candidate, const Tolerance& tolerance)
{
    if (std::isnan(reference) || std::isnan(candidate)) {
        return Verdict::Nan;
    }
    if (std::isinf(reference) || std::isinf(candidate)) {
        return Verdict::Inf;
    }
    const double less = reference * (100 - tolerance.percent) / 100;
    const double more = reference * (100 + tolerance.percent) / 100;
    const bool between = std::min(less, more) < candidate && candidate < std::max(less, more);
    return between || std::abs(reference - candidate) <= tolerance.absolute ? Verdict::Pass : Verdict::Error;
}

Figures& Figures::operator+=(const Figures& other)
{
    pass += other.pass;
    error += other.error;
    nan += other.nan;
    inf += other.inf;
    newNan += other.newNan;
    newInf += other.newInf;
    referenceEnergy += other.referenceEnergy;
    candidateEnergy += other.candidateEnergy;
    product += other.product;
    errorEnergy += other.errorEnergy;
    absoluteSum += other.absoluteSum;
    absoluteMax = std::max(absoluteMax, other.absoluteMax);
    return *this;
}

void Figures::add(double reference, double candidate, const Tolerance& tolerance)
{
    const Verdict verdict = judge(reference, candidate, tolerance);
    if (verdict == Verdict::Nan || verdict == Verdict::Inf) {
        ++(verdict == Verdict::Nan ? nan : inf);
        (verdict == Verdict::Nan ? newNan : newInf) += std::isfinite(reference) ? 1 : 0;
        return;
    }
    ++(verdict == Verdict::Pass ? pass : error);
    const double distance = std::abs(reference - candidate);
    referenceEnergy += reference * reference;
    candidateEnergy += candidate * candidate;
    product += reference * candidate;
    errorEnergy += distance * distance;
    absoluteSum += distance;
    absoluteMax = std::max(absoluteMax, distance);
}

std::optional<double> Figures::errorRate() const
{
    return unlessNan(100 * static_cast<double>(error) / static_cast<double>(finite()));
}

std::optional<double> Figures::maxAbs() const
{
    return finite() > 0 ? std::optional(absoluteMax) : std::nullopt;
}

std::optional<double> Figures::meanAbs() const
{
    return unlessNan(absoluteSum / static_cast<double>(finite()));
}

std::optional<double> Figures::rmse() const
{
    return unlessNan(std::sqrt(errorEnergy / static_cast<double>(finite())));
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

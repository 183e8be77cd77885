// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <cstdint>
#include <optional>

namespace assay::compare {

/// When a candidate's value counts as right.
struct Tolerance {
    double percent = 10;
    double absolute = 0;

    bool operator==(const Tolerance&) const = default;
};

enum class ValueVerdict { Pass, Error, Nan, Inf };

/// The definition that every count follows.
ValueVerdict judge(double reference, double candidate, const Tolerance& tolerance);

/// Counts and sums over pairs of values, with a the reference and b the candidate. Those of two stretches add up.
struct Figures {
    std::uint64_t pass = 0;
    std::uint64_t error = 0;
    std::uint64_t nan = 0;
    std::uint64_t inf = 0;
    /// Those of `nan` and `inf` that are judged and where the reference is finite.
    std::uint64_t newNan = 0;
    std::uint64_t newInf = 0;
    /// Judged pairs whose reference is NaN, Inf or -Inf, while the candidate is something else.
    std::uint64_t unlike = 0;
    /// Those of `pass` and `error` that are not judged: see ValueFilter.
    std::uint64_t passLeftOut = 0;
    std::uint64_t errorLeftOut = 0;

    /// The rest are over the finite pairs that are judged. The sums are of values that were divided by `unit`.
    double unit = 1;
    double referenceEnergy = 0; ///< Sum of a².
    double candidateEnergy = 0; ///< Sum of b².
    double product = 0;         ///< Sum of ab.
    double errorEnergy = 0;     ///< Sum of (a-b)².
    double absoluteSum = 0;     ///< Sum of |a-b|.
    double absoluteMax = 0;
    double referenceMax = 0; ///< Largest |a|.

    Figures& operator+=(const Figures& other);
    /// Adds one pair, the plain way.
    void add(double reference, double candidate, const Tolerance& tolerance);
    /// Takes the sums of the same pairs, which were divided by `divisor`.
    void takeSumsOf(const Figures& scaled, double divisor);
    /// For the figures of the judged pairs: takes the four counts of all pairs.
    void takeCountsOf(const Figures& all);

    std::uint64_t finite() const { return pass + error; }
    std::uint64_t judged() const { return finite() - passLeftOut - errorLeftOut; }
    /// Judged pairs in which the sides are not of one kind: finite, NaN, Inf or -Inf.
    std::uint64_t strays() const { return newNan + newInf + unlike; }
    /// Each of these is undefined without a finite pair. The error rate is in percent.
    std::optional<double> errorRate() const;
    /// The same over the judged pairs.
    std::optional<double> judgedErrorRate() const;
    std::optional<double> maxAbs() const;
    std::optional<double> meanAbs() const;
    std::optional<double> rmse() const;
    /// Undefined if either side is all zero.
    std::optional<double> cosine() const;
    /// In dB: infinite without any error, and undefined if both sides are all zero.
    std::optional<double> snr() const;

    bool operator==(const Figures&) const = default;
};

} // namespace assay::compare

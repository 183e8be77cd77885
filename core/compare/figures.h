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

enum class Verdict { Pass, Error, Nan, Inf };

/// The definition that every count follows.
Verdict judge(double reference, double candidate, const Tolerance& tolerance);

/// Counts and sums over pairs of values, with a the reference and b the candidate. Those of two stretches add up.
struct Figures {
    std::uint64_t pass = 0;
    std::uint64_t error = 0;
    std::uint64_t nan = 0;
    std::uint64_t inf = 0;
    /// Those of `nan` and `inf` where the reference is finite.
    std::uint64_t newNan = 0;
    std::uint64_t newInf = 0;

    /// The rest are over the finite pairs.
    double referenceEnergy = 0; ///< Sum of a².
    double candidateEnergy = 0; ///< Sum of b².
    double product = 0;         ///< Sum of ab.
    double errorEnergy = 0;     ///< Sum of (a-b)².
    double absoluteSum = 0;     ///< Sum of |a-b|.
    double absoluteMax = 0;

    Figures& operator+=(const Figures& other);
    /// Adds one pair, the plain way.
    void add(double reference, double candidate, const Tolerance& tolerance);

    std::uint64_t finite() const { return pass + error; }
    /// Each of these is undefined without a finite pair. The error rate is in percent.
    std::optional<double> errorRate() const;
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

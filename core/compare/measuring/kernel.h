// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/figures.h"

#include <cstddef>
#include <cstdint>

/// The loops that every value passes through, vectorised for the processor at hand.
namespace assay::compare {

/// Splits pairs into runs of one length, but for the first and the last, and takes each run's sums of a² and (a-b)².
struct RunSums {
    std::size_t firstLength = SIZE_MAX;
    std::size_t length = SIZE_MAX;
    double* signal = nullptr;
    double* error = nullptr;
};

/// What Figures::add() gives for these pairs. The counts are the same; the sums are taken in another order.
Figures figuresOf(const float* reference, const float* candidate, std::size_t count, const Tolerance& tolerance,
                  const RunSums& runs = {});
Figures figuresOf(const double* reference, const double* candidate, std::size_t count, const Tolerance& tolerance,
                  const RunSums& runs = {});

/// Adds a² to `signal[i]` and (a-b)² to `error[i]` for each finite pair i.
void addSquares(const float* reference, const float* candidate, std::size_t count, double* signal, double* error);
void addSquares(const double* reference, const double* candidate, std::size_t count, double* signal, double* error);

} // namespace assay::compare

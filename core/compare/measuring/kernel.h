// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/figures.h"

#include <cstddef>

/// The loops that every value passes through, vectorised for the processor at hand.
namespace assay::compare {

/// What Figures::add() gives for these pairs. The counts are the same; the sums are taken in another order.
Figures figuresOf(const float* reference, const float* candidate, std::size_t count, const Tolerance& tolerance);
Figures figuresOf(const double* reference, const double* candidate, std::size_t count, const Tolerance& tolerance);

/// Adds a² to `signal[i]` and (a-b)² to `error[i]` for each finite pair i.
void addSquares(const float* reference, const float* candidate, std::size_t count, double* signal, double* error);
void addSquares(const double* reference, const double* candidate, std::size_t count, double* signal, double* error);

} // namespace assay::compare

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/round/field.h"

namespace assay::submission {

/// Throws a Failure if a rules document is of a later format.
void requireKnownFormat(const Field& document);

/// The Round that a whole rules document describes, with the common fields merged in. Throws a Failure that names the
/// first field at fault. Built-in patterns are `trusted`, which saves compiling those that no check uses.
Round roundFrom(const Field& document, bool trusted);

/// A number, or an object with a min, a max or both.
Range rangeFrom(const Field& field);
/// Fills in the review of a round and of each of its benchmarks.
void readReviewRules(const Field& review, Round& round);

} // namespace assay::submission

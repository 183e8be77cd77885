// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/runtime/runtime.h"

namespace assay::runtime {

/// The models behind the two sides of a comparison, and all that it takes to run them again.
struct Models {
    /// Either may be null.
    graph::ModelPtr reference;
    graph::ModelPtr candidate;
    /// Whether Assay made that side's dump by running the model, so that no device had a part in it.
    bool ranReference = false;
    bool ranCandidate = false;
    /// One for each input, or none if no side has the inputs. feedFrom() fits one to either model.
    std::vector<Feed> feeds;
    Settings settings;
};

} // namespace assay::runtime

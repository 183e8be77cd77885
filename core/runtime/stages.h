// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/runtime/runtime.h"

namespace assay::runtime {

/// For each feed, the wanted layers. The model is cut into stages, each of which makes few enough layers to hold in
/// memory and reads what earlier ones left on disk. `finished` gets the layers of each stage. Throws a Failure.
LayersOfFeeds runInStages(Child& child, const graph::Model& model, const std::vector<Feed>& feeds,
                          const Request& request, const Listener& finished, Progress& progress);

} // namespace assay::runtime

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/runtime/runtime.h"

namespace assay::runtime {

/// For each feed, the wanted layers. The model is cut into stages, each of which makes few enough layers to hold in
/// memory and reads what earlier ones left on disk. `finished` hears how many layers each stage made. Throws a Failure.
std::vector<std::vector<tensors::Layer>> runInStages(Child& child, const graph::Model& model,
                                                     const std::vector<Feed>& feeds, const Request& request,
                                                     const std::function<void(std::size_t)>& finished,
                                                     Progress& progress);

} // namespace assay::runtime

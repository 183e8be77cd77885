// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <cstddef>
#include <functional>

namespace assay {

/// Calls `work(i)` for each i below `count`, on the calling thread and on any idle workers. Indices are handed out in
/// rising order. Calls may nest. After an exception no more work starts, and the first one is thrown again here.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

/// The most threads that one parallelFor uses: the number of cores, or ASSAY_THREADS from the environment.
int threadCount();
void setThreadCount(int count);

} // namespace assay

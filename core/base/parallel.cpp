// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/parallel.h"

#include <QThreadPool>
#include <QtConcurrentRun>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <vector>

namespace assay {
namespace {

/// Apart from the pools that run jobs, so that a job never waits for a place in its own pool.
struct Workers : QThreadPool {
    Workers()
    {
        if (const int wanted = qEnvironmentVariableIntValue("ASSAY_THREADS"); wanted > 0) {
            setMaxThreadCount(wanted);
        }
    }
};

QThreadPool& workers()
{
    static Workers pool;
    return pool;
}

} // namespace

int threadCount()
{
    return workers().maxThreadCount();
}

void setThreadCount(int count)
{
    workers().setMaxThreadCount(std::max(count, 1));
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work)
{
    std::atomic<std::size_t> next = 0;
    std::exception_ptr firstFailure;
    std::once_flag failed;
    const auto drain = [&] {
        try {
            for (std::size_t index = next++; index < count; index = next++) {
                work(index);
            }
        } catch (...) {
            next = count;
            std::call_once(failed, [&] { firstFailure = std::current_exception(); });
        }
    };

    std::vector<QFuture<void>> helpers;
    for (std::size_t started = 1; started < std::min<std::size_t>(count, threadCount()); ++started) {
        helpers.push_back(QtConcurrent::run(&workers(), drain));
    }
    drain();
    // Waiting takes back a helper that has not started, so nested calls cannot starve the pool.
    for (auto& helper : helpers) {
        helper.waitForFinished();
    }
    if (firstFailure) {
        std::rethrow_exception(firstFailure);
    }
}

} // namespace assay

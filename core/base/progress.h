// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>

namespace assay {

/// Shared by a job, which reports into it, and an observer, which polls it and may cancel. Safe from any thread.
class Progress {
public:
    struct State {
        std::string stage;
        std::uint64_t done = 0;
        std::uint64_t total = 0; ///< 0 when unknown.
    };

    void begin(std::string stage, std::uint64_t total = 0);
    void advance(std::uint64_t steps = 1) { m_done.fetch_add(steps, std::memory_order_relaxed); }
    State state() const;

    void cancel() { m_cancelled = true; }
    bool cancelled() const { return m_cancelled.load(std::memory_order_relaxed); }
    /// Throws a Failure of kind Cancelled after cancel(). Call it in every long loop.
    void stopIfCancelled() const;

private:
    mutable std::mutex m_mutex;
    std::string m_stage;
    std::uint64_t m_total = 0;
    std::atomic<std::uint64_t> m_done = 0;
    std::atomic<bool> m_cancelled = false;
};

} // namespace assay

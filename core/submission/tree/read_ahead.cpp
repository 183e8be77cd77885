// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/tree/read_ahead.h"

#include "core/base/parallel.h"

#include <array>
#include <condition_variable>
#include <thread>

namespace assay::submission {
namespace {

class ReadAhead final : public PackedStream {
public:
    explicit ReadAhead(std::unique_ptr<PackedStream> input) : m_input(std::move(input)) {}

    std::string_view next() override
    {
        std::unique_lock lock(m_mutex);
        m_released = m_taken;
        m_changed.notify_all();
        m_changed.wait(lock, [&] { return m_made > m_taken || m_ended; });
        if (m_made > m_taken) {
            return m_blocks.at(m_taken++ % m_blocks.size());
        }
        if (m_failure) {
            std::rethrow_exception(m_failure);
        }
        return {};
    }

private:
    /// Returns whether there may be more. `block` is ours alone until m_made counts it.
    bool fill(std::string& block)
    {
        constexpr std::size_t worthWaking = std::size_t{256} << 10;
        block.clear();
        try {
            for (std::string_view bytes = m_input->next(); !bytes.empty(); bytes = m_input->next()) {
                if (block.append(bytes).size() >= worthWaking) {
                    return true;
                }
            }
        } catch (...) {
            m_failure = std::current_exception();
        }
        return false;
    }

    void produce(const std::stop_token& stop)
    {
        std::unique_lock lock(m_mutex);
        const auto hasRoom = [&] { return m_made - m_released < m_blocks.size(); };
        while (!m_ended && m_changed.wait(lock, stop, hasRoom) && !stop.stop_requested()) {
            std::string& block = m_blocks.at(m_made % m_blocks.size());
            lock.unlock();
            const bool more = fill(block);
            lock.lock();
            m_made += block.empty() ? 0 : 1;
            m_ended = !more;
            m_changed.notify_all();
        }
    }

    std::unique_ptr<PackedStream> m_input;
    std::array<std::string, 6> m_blocks;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::size_t m_made = 0;
    std::size_t m_taken = 0;
    std::size_t m_released = 0;
    bool m_ended = false;
    std::exception_ptr m_failure; ///< Read only after m_ended.
    /// Last, so that it starts after the other members and ends before them.
    std::jthread m_thread{[this](const std::stop_token& stop) { produce(stop); }};
};

} // namespace

std::unique_ptr<PackedStream> readAhead(std::unique_ptr<PackedStream> input)
{
    if (threadCount() == 1) {
        return input;
    }
    return std::make_unique<ReadAhead>(std::move(input));
}

} // namespace assay::submission

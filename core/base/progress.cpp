// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/progress.h"

#include "core/base/result.h"

namespace assay {

void Progress::begin(std::string stage, std::uint64_t total)
{
    const std::scoped_lock lock(m_mutex);
    m_stage = std::move(stage);
    m_total = total;
    m_done = 0;
}

Progress::State Progress::state() const
{
    const std::scoped_lock lock(m_mutex);
    return {m_stage, m_done.load(), m_total};
}

void Progress::stopIfCancelled() const
{
    if (cancelled()) {
        throw Failure({"Stopped.", Error::Kind::Cancelled});
    }
}

} // namespace assay

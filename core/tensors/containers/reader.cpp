// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/containers/reader.h"

#include "core/tensors/damage.h"

#include <algorithm>

namespace assay::tensors {

std::string_view Reader::take(std::size_t count)
{
    constexpr std::uint64_t bufferBytes = 4096;
    const std::uint64_t start = m_offset;
    skip(count);
    if (m_offset > m_bufferOffset + m_buffer.size()) {
        m_buffer.resize(std::max<std::uint64_t>(count, std::min(bufferBytes, count + left())));
        m_bufferOffset = start;
        m_bytes.read(start, m_buffer.data(), m_buffer.size());
    }
    return std::string_view(m_buffer).substr(start - m_bufferOffset, count);
}

void Reader::skip(std::uint64_t count)
{
    if (count > left()) {
        throwDamage("it is cut short or damaged: {} bytes should follow byte {}, but only {} do", count, m_offset,
                    left());
    }
    m_offset += count;
}

} // namespace assay::tensors

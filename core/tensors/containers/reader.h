// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/bytes.h"

#include <cstring>

namespace assay::tensors {

/// Goes through Bytes from front to back in small steps, with a buffer. Reading past the end throws a Failure.
class Reader {
public:
    explicit Reader(const Bytes& bytes, std::uint64_t offset = 0) : m_bytes(bytes), m_offset(offset) {}

    std::uint64_t offset() const { return m_offset; }
    std::uint64_t left() const { return m_offset < m_bytes.size() ? m_bytes.size() - m_offset : 0; }

    /// The result lasts until the next call.
    std::string_view take(std::size_t count);
    void skip(std::uint64_t count);

    /// A little-endian number.
    template <typename Number>
    Number take()
    {
        Number number;
        std::memcpy(&number, take(sizeof number).data(), sizeof number);
        return number;
    }

private:
    const Bytes& m_bytes;
    std::uint64_t m_offset;
    std::uint64_t m_bufferOffset = 0;
    std::string m_buffer;
};

} // namespace assay::tensors

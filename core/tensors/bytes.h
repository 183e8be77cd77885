// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"
#include "core/base/progress.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

namespace assay::tensors {

/// Bytes that any number of threads may read at any offset. All members throw a Failure when they cannot do their job.
class Bytes {
public:
    virtual ~Bytes() = default;

    virtual std::uint64_t size() const = 0;
    /// Reads exactly `count` bytes. A range past the end is a Failure.
    void read(std::uint64_t offset, void* into, std::size_t count) const;
    std::string read(std::uint64_t offset, std::size_t count) const;
    /// Up to `count` bytes from the start.
    std::string head(std::size_t count) const;

    /// Call after reading: fails if the checksum is wrong, or if the file has been rewritten meanwhile.
    virtual void verify(Progress& /*progress*/) const { checkUnchanged(); }
    /// The cheap half of verify().
    virtual void checkUnchanged() const {}

private:
    /// The range lies within size().
    virtual void readRange(std::uint64_t offset, void* into, std::size_t count) const = 0;
};

using BytesPtr = std::shared_ptr<const Bytes>;

/// Bytes that are read from other bytes, and are as sound as those.
class BytesView : public Bytes {
public:
    explicit BytesView(BytesPtr base) : m_base(std::move(base)) {}

    void verify(Progress& progress) const override { m_base->verify(progress); }
    void checkUnchanged() const override { m_base->checkUnchanged(); }

protected:
    const Bytes& base() const { return *m_base; }
    const BytesPtr& shared() const { return m_base; }

private:
    BytesPtr m_base;
};

/// Hands all bytes to `take`, in order, in blocks that split no element.
void forEachBlock(const Bytes& bytes, Progress& progress, const std::function<void(std::string_view)>& take);

/// Makes bytes ready to read, which for packed or transposed data is real work. Any thread may call it, any number of
/// times; what it made is freed with the result. Throws a Failure.
using ByteSource = std::function<BytesPtr(Progress&)>;

BytesPtr memoryBytes(std::string content);
template <typename T>
BytesPtr memoryBytes(std::span<const T> values)
{
    return memoryBytes(std::string(reinterpret_cast<const char*>(values.data()), values.size_bytes()));
}

/// Throws a Failure if the file cannot be opened.
BytesPtr fileBytes(const fs::path& path);
/// Throws a Failure if the range does not lie within `whole`.
BytesPtr slice(BytesPtr whole, std::uint64_t offset, std::uint64_t size);
/// A source for bytes that need no preparing.
ByteSource ready(BytesPtr bytes);

} // namespace assay::tensors

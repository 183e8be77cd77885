// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/bytes.h"

#include "core/tensors/damage.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <optional>

namespace assay::tensors {
namespace {

static_assert(std::endian::native == std::endian::little, "The readers take the machine to be little-endian.");

void requireRange(std::uint64_t size, std::uint64_t offset, std::uint64_t count)
{
    if (offset > size || count > size - offset) {
        throwDamage("it is cut short or damaged: {} bytes are needed from byte {} on, but it ends at byte {}", count,
                    offset, size);
    }
}

class MemoryBytes final : public Bytes {
public:
    explicit MemoryBytes(std::string content) : m_content(std::move(content)) {}
    std::uint64_t size() const override { return m_content.size(); }

private:
    void readRange(std::uint64_t offset, void* into, std::size_t count) const override
    {
        std::memcpy(into, m_content.data() + offset, count);
    }

    std::string m_content;
};

/// A folder may hold more files than a process may have open. So only the first few stay open, and the others are
/// opened again for each read.
class FileBytes final : public Bytes {
public:
    explicit FileBytes(InputFile file) : m_path(file.path()), m_stamp(file.stamp())
    {
        if (keptOpen < mostKeptOpen) {
            ++keptOpen;
            m_file = std::move(file);
        }
    }
    ~FileBytes() override { keptOpen -= m_file ? 1 : 0; }

    std::uint64_t size() const override { return m_stamp.size; }

    void checkUnchanged() const override
    {
        const auto status = sys::statusOf(m_path, sys::Links::Follow);
        if (status ? status->stamp != m_stamp : m_file && m_file->changed()) {
            throw Failure(rewrittenError(m_path));
        }
    }

private:
    static constexpr int mostKeptOpen = 64;
    static inline std::atomic<int> keptOpen = 0;

    void readRange(std::uint64_t offset, void* into, std::size_t count) const override
    {
        if (m_file) {
            return orThrow(m_file->read(offset, into, count));
        }
        const InputFile file = orThrow(InputFile::open(m_path));
        if (file.stamp() != m_stamp) {
            checkUnchanged();
        }
        orThrow(file.read(offset, into, count));
    }

    fs::path m_path;
    FileStamp m_stamp;
    std::optional<InputFile> m_file;
};

class SliceBytes final : public BytesView {
public:
    SliceBytes(BytesPtr whole, std::uint64_t offset, std::uint64_t size)
        : BytesView(std::move(whole)), m_offset(offset), m_size(size)
    {
    }
    std::uint64_t size() const override { return m_size; }

private:
    void readRange(std::uint64_t offset, void* into, std::size_t count) const override
    {
        base().read(m_offset + offset, into, count);
    }

    std::uint64_t m_offset;
    std::uint64_t m_size;
};

} // namespace

void Bytes::read(std::uint64_t offset, void* into, std::size_t count) const
{
    requireRange(size(), offset, count);
    if (count > 0) {
        readRange(offset, into, count);
    }
}

std::string Bytes::read(std::uint64_t offset, std::size_t count) const
{
    requireRange(size(), offset, count);
    std::string content(count, '\0');
    read(offset, content.data(), count);
    return content;
}

std::string Bytes::head(std::size_t count) const
{
    return read(0, std::min<std::uint64_t>(count, size()));
}

void forEachBlock(const Bytes& bytes, Progress& progress, const std::function<void(std::string_view)>& take)
{
    std::string block(std::min<std::uint64_t>(bytes.size(), 128 << 10), '\0');
    for (std::uint64_t offset = 0; offset < bytes.size(); offset += block.size()) {
        progress.stopIfCancelled();
        block.resize(std::min<std::uint64_t>(block.size(), bytes.size() - offset));
        bytes.read(offset, block.data(), block.size());
        take(block);
    }
}

BytesPtr memoryBytes(std::string content)
{
    return std::make_shared<MemoryBytes>(std::move(content));
}

BytesPtr fileBytes(const fs::path& path)
{
    return std::make_shared<FileBytes>(orThrow(InputFile::open(path)));
}

BytesPtr slice(BytesPtr whole, std::uint64_t offset, std::uint64_t size)
{
    requireRange(whole->size(), offset, size);
    return size == whole->size() ? whole : std::make_shared<SliceBytes>(std::move(whole), offset, size);
}

ByteSource ready(BytesPtr bytes)
{
    return [bytes = std::move(bytes)](Progress&) { return bytes; };
}

} // namespace assay::tensors

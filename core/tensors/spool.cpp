// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/spool.h"

#include "core/base/text.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>

namespace assay::tensors {
namespace {

std::atomic<std::uint64_t> spooledInMemory = 0;

std::string temporaryFolder()
{
    const char* chosen = std::getenv("TMPDIR");
    return chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
}

} // namespace

void throwNoRoom(std::string_view cause)
{
    throwFailure("unpacking it needs room in {}: {}. Free some space, or set TMPDIR to another folder",
                 temporaryFolder(), cause);
}

void requireRoom(std::uint64_t bytes)
{
    constexpr std::uint64_t leftFree = 64 << 20;
    std::error_code error;
    const fs::space_info disk = fs::space(temporaryFolder(), error);
    if (!error && disk.capacity > 0 && disk.available < bytes + leftFree) {
        throwNoRoom(fmt::format("only {} are free", formatBytes(disk.available)));
    }
}

Descriptor createTemporaryFile()
{
    Descriptor file = sys::createUnnamed(temporaryFolder());
    if (!file) {
        throwNoRoom(systemMessage(errno));
    }
    return file;
}

Spool::Spool(std::uint64_t size)
{
    if (!reserveMemory(size)) {
        moveToFile();
        requireRoom(size);
    }
    m_size = size;
}

Spool::~Spool()
{
    releaseMemory();
}

void Spool::write(std::uint64_t offset, const void* from, std::size_t count)
{
    const auto* bytes = static_cast<const char*>(from);
    if (!m_file) {
        std::copy_n(bytes, count, m_memory.get() + offset);
        return;
    }
    if (!sys::writeAt(m_file, offset, {bytes, count})) {
        throwNoRoom(systemMessage(errno));
    }
}

void Spool::append(const void* from, std::size_t count)
{
    if (!m_file && m_size + count > m_capacity && !reserveMemory(std::max(m_size + count, 2 * m_capacity))) {
        moveToFile();
    }
    if (m_file) {
        requireRoom(count);
    }
    write(m_size, from, count);
    m_size += count;
}

void Spool::readRange(std::uint64_t offset, void* into, std::size_t count) const
{
    if (!m_file) {
        std::memcpy(into, m_memory.get() + offset, count);
        return;
    }
    if (sys::readAt(m_file, offset, into, count) != count) {
        throwFailure("a temporary file in {} cannot be read back", temporaryFolder());
    }
}

bool Spool::reserveMemory(std::uint64_t capacity)
{
    std::uint64_t taken = spooledInMemory;
    do {
        if (capacity > memoryBudget - taken) {
            return false;
        }
    } while (!spooledInMemory.compare_exchange_weak(taken, taken + capacity));
    auto larger = std::make_unique_for_overwrite<char[]>(capacity);
    std::copy_n(m_memory.get(), m_size, larger.get());
    releaseMemory();
    m_memory = std::move(larger);
    m_capacity = capacity;
    return true;
}

void Spool::moveToFile()
{
    m_file = createTemporaryFile();
    write(0, m_memory.get(), m_size);
    releaseMemory();
}

void Spool::releaseMemory()
{
    m_memory.reset();
    spooledInMemory -= m_capacity;
    m_capacity = 0;
}

} // namespace assay::tensors

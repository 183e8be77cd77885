// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/bytes.h"

#include <optional>

namespace assay::tensors {

/// A file without a name, in the temporary folder. This and the next two throw a Failure that names that folder.
Descriptor createTemporaryFile();
/// Stops well before the disk is full, which would harm other programs.
void requireRoom(std::uint64_t bytes);
[[noreturn]] void throwNoRoom(std::string_view cause);

/// Room for unpacked or rearranged values. It is memory while the budget that all threads share has some left, and
/// otherwise an unnamed temporary file, so memory never grows with a dump. Write it first, then share it.
class Spool final : public Bytes {
public:
    static constexpr std::uint64_t memoryBudget = std::uint64_t{96} << 20;

    /// Empty, for append().
    Spool() = default;
    /// Of a fixed size, for write(). Throws a Failure if the temporary folder has no room for it.
    explicit Spool(std::uint64_t size);
    ~Spool() override;
    Spool(const Spool&) = delete;
    Spool& operator=(const Spool&) = delete;

    /// Threads may write different ranges at once.
    void write(std::uint64_t offset, const void* from, std::size_t count);
    void append(const void* from, std::size_t count);
    /// Null if it is a file.
    char* memory() { return m_memory.get(); }

    std::uint64_t size() const override { return m_size; }

private:
    void readRange(std::uint64_t offset, void* into, std::size_t count) const override;
    bool reserveMemory(std::uint64_t capacity);
    void moveToFile();
    void releaseMemory();

    std::unique_ptr<char[]> m_memory;
    std::uint64_t m_capacity = 0;
    std::uint64_t m_size = 0;
    Descriptor m_file;
};

} // namespace assay::tensors

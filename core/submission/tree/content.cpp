// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/tree/content.h"

#include "core/base/text.h"

#include <algorithm>
#include <vector>

namespace assay::submission {
namespace {

constexpr std::string_view hashPlaceholder = "SHA256_of_the_whole_log_to_be_worked_out_when_the_fix_is_applied";
static_assert(hashPlaceholder.size() == 64);

/// Small enough to stay in a core's cache between the kernel's copy and our scan.
constexpr std::size_t blockBytes = std::size_t{128} << 10;

} // namespace

Content::Ptr Content::onDisk(OnDisk file)
{
    auto content = std::make_shared<Content>();
    content->m_kind = Kind::Disk;
    content->m_size = file.stamp.size;
    content->m_permissions = file.permissions;
    content->m_disk = std::move(file);
    return content;
}

Content::Ptr Content::inMemory(std::string bytes)
{
    auto content = std::make_shared<Content>();
    content->m_size = bytes.size();
    content->m_bytes = std::move(bytes);
    return content;
}

Content::Ptr Content::endsOf(Ptr log)
{
    auto content = std::make_shared<Content>();
    content->m_kind = Kind::Ends;
    content->m_size = 2 * std::min<std::uint64_t>(keptAtEachEnd, log->size()) + ellipsis.size();
    content->m_log = std::move(log);
    return content;
}

Content::Ptr Content::withHashOf(Ptr log, std::string before, std::string after)
{
    auto content = std::make_shared<Content>();
    content->m_kind = Kind::Hash;
    content->m_hashOffset = before.size();
    content->m_bytes = std::move(before) + std::string(hashPlaceholder) + std::move(after);
    content->m_size = content->m_bytes.size();
    content->m_log = std::move(log);
    return content;
}

Content::Ptr Content::withPermissions(const Ptr& content, std::optional<unsigned> permissions)
{
    auto copy = std::make_shared<Content>(*content);
    copy->m_permissions = permissions;
    return copy;
}

std::string Content::withHash(std::string_view hash) const
{
    return std::string(m_bytes).replace(m_hashOffset, hashPlaceholder.size(), hash);
}

Result<InputFile> Content::open() const
{
    auto file = InputFile::open(m_disk.path());
    if (file && file->stamp() != m_disk.stamp) {
        return fail("{} has changed since the folder was read. Load the submission again.", m_disk.path());
    }
    return file;
}

Result<> Content::readStored(std::uint64_t offset, char* into, std::size_t count) const
{
    if (sys::readAt(*m_disk.store, m_disk.offset + offset, into, count) != count) {
        return fail("What was unpacked from {} cannot be read back. Open it again.", *m_disk.folder);
    }
    return {};
}

Result<> Content::stream(const BlockSink& sink) const
{
    if (m_kind != Kind::Disk) {
        return read().map([&](const std::string& bytes) { sink(bytes); });
    }
    std::optional<InputFile> file;
    if (!m_disk.store) {
        auto opened = open();
        if (!opened) {
            return fail(opened.error());
        }
        file = std::move(*opened);
    }
    const std::size_t capacity = std::min<std::uint64_t>(blockBytes, m_size);
    const auto block = std::make_unique_for_overwrite<char[]>(capacity);
    for (std::uint64_t offset = 0; offset < m_size; offset += capacity) {
        const std::size_t count = std::min<std::uint64_t>(capacity, m_size - offset);
        if (auto done = file ? file->read(offset, block.get(), count) : readStored(offset, block.get(), count); !done) {
            return done;
        }
        sink({block.get(), count});
    }
    if (m_size > capacity && file && file->changed()) {
        return fail("{} was written to while it was read. Load the submission again.", m_disk.path());
    }
    return {};
}

Result<std::string> Content::read(std::uint64_t maxBytes) const
{
    if (m_size > maxBytes) {
        return fail("It is larger than the limit of {} for such a file.", formatBytes(maxBytes));
    }
    return readPart(0, m_size);
}

Result<std::string> Content::readPart(std::uint64_t offset, std::size_t count) const
{
    offset = std::min(offset, m_size);
    count = std::min<std::uint64_t>(count, m_size - offset);
    if (m_kind == Kind::Disk) {
        std::string bytes(count, '\0');
        const auto fromFile = [&](const InputFile& file) { return file.read(offset, bytes.data(), count); };
        return (m_disk.store ? readStored(offset, bytes.data(), count) : open().and_then(fromFile)).map([&] {
            return std::move(bytes);
        });
    }
    if (m_kind == Kind::Ends) {
        return guarded([&] {
            const std::size_t kept = (m_size - ellipsis.size()) / 2;
            const std::string ends = orThrow(m_log->readPart(0, kept)) + std::string(ellipsis) +
                                     orThrow(m_log->readPart(m_log->size() - kept, kept));
            return ends.substr(offset, count);
        });
    }
    return m_bytes.substr(offset, count);
}

} // namespace assay::submission

// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/tree/archive_reader.h"

#include "core/base/text.h"
#include "core/submission/tree/read_ahead.h"
#include "core/tensors/containers/compression.h"
#include "core/tensors/containers/zip.h"
#include "core/tensors/damage.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <clocale>

namespace assay::submission {
namespace {

constexpr std::size_t tarBlockBytes = 512;

bool startsLikeTar(std::string_view head)
{
    constexpr std::size_t magicOffset = 257;
    return head.size() > magicOffset && head.substr(magicOffset).starts_with("ustar");
}

[[noreturn]] void throwTooLarge(std::uint64_t maxBytes)
{
    throw Failure({.cause = fmt::format("it unpacks to more than the limit of {}", formatBytes(maxBytes)),
                   .advice = "If that is as it should be, unpack it and open the folder."});
}

/// libarchive gives names in the encoding of the thread's locale, which may be ASCII.
class Utf8Names {
public:
    Utf8Names() = default;
    ~Utf8Names() { uselocale(m_before); }
    Utf8Names(const Utf8Names&) = delete;
    Utf8Names& operator=(const Utf8Names&) = delete;

private:
    static locale_t utf8()
    {
        static auto* const locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        return locale;
    }

    locale_t m_before = uselocale(utf8());
};

} // namespace

/// Notes how much of a tar stream has passed, and where the zeros begin that must end it.
class TarStream final : public PackedStream {
public:
    TarStream(std::unique_ptr<PackedStream> input, std::uint64_t maxBytes, Progress& progress)
        : m_input(std::move(input)), m_maxBytes(maxBytes), m_progress(progress)
    {
    }

    std::string_view next() override
    {
        m_progress.stopIfCancelled();
        const std::string_view block = m_input->next();
        if (!isAllZeros(block)) {
            m_zerosFrom = m_size + block.find_last_not_of('\0') + 1;
        }
        m_size += block.size();
        if (m_size > m_maxBytes) {
            throwTooLarge(m_maxBytes);
        }
        return block;
    }

    /// libarchive takes both a cut between two members and a header of zeros for the end.
    void requireEndAt(std::uint64_t offset)
    {
        while (m_zerosFrom <= offset && !next().empty()) {
        }
        if (m_zerosFrom > offset) {
            tensors::throwDamage("it is damaged: more data follows the mark that ends it");
        }
        if (m_size < offset + tarBlockBytes) {
            tensors::throwDamage("it is cut short");
        }
    }

private:
    std::unique_ptr<PackedStream> m_input;
    std::uint64_t m_maxBytes;
    Progress& m_progress;
    std::uint64_t m_size = 0;
    std::uint64_t m_zerosFrom = 0;
};

ArchiveMember memberOf(archive_entry* entry)
{
    using Kind = ArchiveMember::Kind;
    constexpr std::int64_t lastSecond = 9'000'000'000; // Later ones overflow as nanoseconds.
    const auto text = [](const char* chars) { return std::string(chars != nullptr ? chars : ""); };
    const auto type = archive_entry_filetype(entry);
    const char* same = archive_entry_hardlink(entry);
    return {.kind = same != nullptr    ? Kind::HardLink
                    : type == AE_IFREG ? Kind::File
                    : type == AE_IFDIR ? Kind::Folder
                    : type == AE_IFLNK ? Kind::Link
                                       : Kind::Special,
            .path = text(archive_entry_pathname(entry)),
            .target = text(same != nullptr ? same : archive_entry_symlink(entry)),
            .size = static_cast<std::uint64_t>(archive_entry_size(entry)),
            .permissions = archive_entry_perm(entry) & 0777U,
            .modifiedNs = std::clamp<std::int64_t>(archive_entry_mtime(entry), 0, lastSecond) * 1'000'000'000};
}

/// A zip file has each name twice and no checksum over either. libarchive tidies slashes and recodes other than ASCII.
bool isSameZipName(std::string_view listed, std::string_view read)
{
    const auto bare = [](std::string_view name) {
        std::string letters(name);
        std::erase_if(letters, [](char letter) { return letter == '/' || letter == '\\'; });
        return letters;
    };
    const auto isAscii = [](std::string_view name) {
        return std::ranges::all_of(name, [](unsigned char letter) { return letter < 0x80; });
    };
    return bare(listed) == bare(read) || (!isAscii(listed) && !isAscii(read));
}

bool isArchive(const fs::path& path)
{
    if (std::error_code error; !fs::is_regular_file(path, error)) {
        return false;
    }
    const std::string head = readStart(path, tarBlockBytes).value_or("");
    return tensors::isZip(head) || startsLikeTar(head) || !tensors::compressionOf(head).empty() ||
           withoutArchiveEnding(path.filename().string()) != path.filename().string();
}

std::string withoutArchiveEnding(const std::string& name)
{
    const std::string lower = lowerCase(name);
    for (const std::string_view ending : archiveEndings) {
        if (lower.ends_with(ending)) {
            return name.substr(0, name.size() - ending.size());
        }
    }
    return name;
}

class ArchiveReader::Private {
public:
    Private(const fs::path& path, std::uint64_t maxBytes, Progress& progress)
        : m_file(tensors::fileBytes(path)), m_maxBytes(maxBytes), m_progress(progress)
    {
        progress.begin("Unpacking", m_file->size());
        const std::string head = m_file->head(tarBlockBytes);
        if (head.empty()) {
            tensors::throwDamage("it is empty");
        }
        if (tensors::isZip(head)) {
            listZip();
            m_archive.emplace(m_zip.emplace(*m_file, progress));
            archive_read_support_format_zip_seekable(m_archive->get());
        } else {
            auto unpacked = readAhead(unpackedStream(*m_file, tensors::compressionOf(head), progress));
            m_archive.emplace(m_tar.emplace(std::move(unpacked), maxBytes, progress));
            archive_read_support_format_tar(m_archive->get());
        }
        const bool opened = m_archive->open(m_zip.has_value());
        m_archive->require(opened || m_tar);
        if (!opened) {
            tensors::throwDamage("it is neither a tar nor a zip archive, or its start is damaged");
        }
    }

    std::optional<ArchiveMember> next()
    {
        m_progress.stopIfCancelled();
        // Data that is skipped would not have its checksum verified.
        if (m_unread) {
            read([](std::uint64_t, std::string_view) {});
        }
        const Utf8Names names;
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(m_archive->get(), &entry);
        const bool oddName = status == ARCHIVE_WARN && contains(m_archive->complaint(), "converted");
        m_archive->require(status == ARCHIVE_OK || status == ARCHIVE_EOF || oddName);
        if (status == ARCHIVE_EOF) {
            finish();
            return std::nullopt;
        }
        ArchiveMember member = memberOf(entry);
        if (m_zip && (m_count >= m_listed.size() || !isSameZipName(m_listed[m_count].name, member.path))) {
            tensors::throwDamage("it is damaged: its directory does not list {}", member.path);
        }
        if (archive_entry_is_encrypted(entry) != 0) {
            throw Failure({.cause = "it is encrypted", .advice = "Unpack it with its password, and open the folder."});
        }
        ++m_count;
        m_claimed = member.size;
        requireWithinLimit(m_claimed);
        m_unread = true;
        return member;
    }

    std::uint64_t read(const std::function<void(std::uint64_t, std::string_view)>& take)
    {
        m_unread = false;
        for (std::uint64_t size = m_claimed;;) {
            m_progress.stopIfCancelled();
            const void* block = nullptr;
            std::size_t count = 0;
            la_int64_t offset = 0;
            const int status = archive_read_data_block(m_archive->get(), &block, &count, &offset);
            m_archive->require(status == ARCHIVE_OK || status == ARCHIVE_EOF);
            if (status == ARCHIVE_EOF) {
                m_given += size;
                return size;
            }
            if (count > 0) {
                requireWithinLimit(offset);
                size = std::max<std::uint64_t>(size, offset + count);
                requireWithinLimit(size);
                take(offset, {static_cast<const char*>(block), count});
            }
        }
    }

private:
    void requireWithinLimit(std::uint64_t more) const
    {
        if (more > m_maxBytes - m_given) {
            throwTooLarge(m_maxBytes);
        }
    }

    void listZip()
    {
        m_listed = tensors::readZipDirectory(*m_file, m_progress);
        std::ranges::sort(m_listed, {}, &tensors::ZipMember::headerOffset);
        std::uint64_t total = 0;
        for (const tensors::ZipMember& member : m_listed) {
            requireWithinLimit(member.size);
            total += member.size;
            requireWithinLimit(total);
        }
    }

    void finish()
    {
        if (m_tar) {
            m_tar->requireEndAt(archive_read_header_position(m_archive->get()));
        } else if (m_count != m_listed.size()) {
            tensors::throwDamage("it is damaged: it lists {} but holds {}", counted(m_listed.size(), "member"),
                                 m_count);
        }
        m_file->checkUnchanged();
    }

    tensors::BytesPtr m_file;
    std::uint64_t m_maxBytes;
    Progress& m_progress;
    std::optional<TarStream> m_tar;
    std::optional<FileStream> m_zip;
    std::optional<FedArchive> m_archive;
    std::vector<tensors::ZipMember> m_listed;
    std::size_t m_count = 0;
    std::uint64_t m_claimed = 0;
    std::uint64_t m_given = 0;
    bool m_unread = false;
};

ArchiveReader::ArchiveReader(const fs::path& path, std::uint64_t maxBytes, Progress& progress)
    : m_private(std::make_unique<Private>(path, maxBytes, progress))
{
}

ArchiveReader::~ArchiveReader() = default;

std::optional<ArchiveMember> ArchiveReader::next()
{
    return m_private->next();
}

std::uint64_t ArchiveReader::read(const std::function<void(std::uint64_t, std::string_view)>& take)
{
    return m_private->read(take);
}

} // namespace assay::submission

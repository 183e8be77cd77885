// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/containers/zip.h"

#include "core/base/limits.h"
#include "core/tensors/containers/checksum.h"
#include "core/tensors/containers/compression.h"
#include "core/tensors/containers/reader.h"
#include "core/tensors/damage.h"

#include <algorithm>

namespace assay::tensors {
namespace {

constexpr std::uint16_t zipStored = 0;
constexpr std::uint16_t zipDeflated = 8;

struct DirectoryPlace {
    std::uint64_t size = 0;
    std::uint64_t offset = 0;
};

DirectoryPlace findDirectory(const Bytes& zip)
{
    constexpr std::size_t endBytes = 22;
    constexpr std::size_t locatorBytes = 20;
    const std::uint64_t tailOffset =
        zip.size() - std::min<std::uint64_t>(zip.size(), UINT16_MAX + endBytes + locatorBytes);
    const std::string tail = zip.read(tailOffset, zip.size() - tailOffset);
    const auto end = tail.size() < endBytes ? std::string::npos : tail.rfind("PK\5\6", tail.size() - endBytes);
    if (end == std::string::npos) {
        throwDamage("it is cut short: the zip directory, which comes last, is missing");
    }
    if (end < locatorBytes || tail.compare(end - locatorBytes, 4, "PK\6\7") != 0) {
        Reader record(zip, tailOffset + end + 12);
        return {record.take<std::uint32_t>(), record.take<std::uint32_t>()};
    }
    Reader record(zip, Reader(zip, tailOffset + end - locatorBytes + 8).take<std::uint64_t>());
    if (record.take(4) != "PK\6\6") {
        throwDamage("its zip64 directory is damaged");
    }
    record.skip(36);
    return {record.take<std::uint64_t>(), record.take<std::uint64_t>()};
}

/// Sizes and offsets that do not fit 32 bits stand in an extra field.
void readZip64Fields(Reader& reader, std::uint64_t end, ZipMember& member)
{
    while (reader.offset() + 4 <= end) {
        const auto id = reader.take<std::uint16_t>();
        const auto length = reader.take<std::uint16_t>();
        const std::uint64_t next = std::min(end, reader.offset() + length);
        for (std::uint64_t* field : {&member.size, &member.packedSize, &member.headerOffset}) {
            if (id == 1 && *field == UINT32_MAX && reader.offset() + 8 <= next) {
                *field = reader.take<std::uint64_t>();
            }
        }
        reader.skip(next - reader.offset());
    }
    reader.skip(end - reader.offset());
}

ZipMember readDirectoryEntry(Reader& reader)
{
    if (reader.take(4) != "PK\1\2") {
        throwDamage("its zip directory is damaged at byte {}", reader.offset() - 4);
    }
    ZipMember member;
    reader.skip(4);
    member.flags = reader.take<std::uint16_t>();
    member.method = reader.take<std::uint16_t>();
    reader.skip(4);
    member.crc = reader.take<std::uint32_t>();
    member.packedSize = reader.take<std::uint32_t>();
    member.size = reader.take<std::uint32_t>();
    const auto nameBytes = reader.take<std::uint16_t>();
    const auto extraBytes = reader.take<std::uint16_t>();
    const auto commentBytes = reader.take<std::uint16_t>();
    reader.skip(8);
    member.headerOffset = reader.take<std::uint32_t>();
    member.name = reader.take(nameBytes);
    readZip64Fields(reader, reader.offset() + extraBytes, member);
    reader.skip(commentBytes);
    return member;
}

} // namespace

bool isZip(std::string_view head)
{
    return head.starts_with("PK\3\4") || head.starts_with("PK\5\6");
}

std::vector<ZipMember> readZipDirectory(const Bytes& zip, Progress& progress)
{
    const DirectoryPlace place = findDirectory(zip);
    std::vector<ZipMember> members;
    for (Reader reader(zip, place.offset); reader.offset() - place.offset < place.size;) {
        progress.stopIfCancelled();
        if (members.size() == limits::dumpLayers) {
            throwFailure("it has more than the limit of {} members", limits::dumpLayers);
        }
        members.push_back(readDirectoryEntry(reader));
    }
    return members;
}

ZipContent::ZipContent(const BytesPtr& zip, const ZipMember& member) : m_member(member)
{
    constexpr std::size_t headerBytes = 30;
    constexpr std::uint64_t bestDeflateRatio = 1032;
    if ((member.flags & 1) != 0) {
        throwFailure("'{}' is encrypted; unzip the file first", member.name);
    }
    if (member.method != zipStored && member.method != zipDeflated) {
        throwFailure("'{}' is packed by zip method {}, not deflate; unzip the file first", member.name, member.method);
    }
    const std::string header = zip->read(member.headerOffset, headerBytes);
    if (!header.starts_with("PK\3\4")) {
        throwDamage("it is damaged: '{}' is not at byte {}, where the directory has it", member.name,
                    member.headerOffset);
    }
    std::uint16_t lengths[2];
    std::memcpy(lengths, &header[headerBytes - sizeof lengths], sizeof lengths);
    m_packed = slice(zip, member.headerOffset + headerBytes + lengths[0] + lengths[1], member.packedSize);
    if (member.method == zipStored ? member.size != member.packedSize
                                   : member.size / bestDeflateRatio > member.packedSize) {
        throwDamage("it is damaged: '{}' claims {} bytes, which its {} cannot hold", member.name, member.size,
                    member.packedSize);
    }
}

std::string ZipContent::head(std::size_t count) const
{
    return m_member.method == zipStored ? m_packed->head(count) : inflateHead(*m_packed, count);
}

ByteSource ZipContent::source() const
{
    std::string what = fmt::format("'{}'", m_member.name);
    if (m_member.method == zipStored) {
        return ready(m_member.checksummed ? checkedBytes(m_packed, m_member.crc, std::move(what)) : m_packed);
    }
    return [packed = m_packed, size = m_member.size, crc = m_member.crc, what = std::move(what)](Progress& progress) {
        return checkedBytes(inflateAll(*packed, size, progress), crc, what);
    };
}

} // namespace assay::tensors

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/bytes.h"

#include <vector>

/// libarchive does not tell where a member lies, and so could not read one in place. All of this throws Failures.
namespace assay::tensors {

/// An entry of a zip file's directory.
struct ZipMember {
    std::string name;
    std::uint16_t flags = 0;
    std::uint16_t method = 0;
    std::uint32_t crc = 0;
    std::uint64_t packedSize = 0;
    std::uint64_t size = 0;
    std::uint64_t headerOffset = 0;
    /// False where the writer is known to have left `crc` out.
    bool checksummed = true;
};

bool isZip(std::string_view head);
std::vector<ZipMember> readZipDirectory(const Bytes& zip, Progress& progress);

/// The content of a member.
class ZipContent {
public:
    ZipContent(const BytesPtr& zip, const ZipMember& member);

    /// Up to `count` bytes from the start, without unpacking the rest.
    std::string head(std::size_t count) const;
    /// Its bytes verify their checksum.
    ByteSource source() const;

private:
    const ZipMember& m_member;
    BytesPtr m_packed;
};

} // namespace assay::tensors

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/progress.h"
#include "core/tensors/bytes.h"

#include <exception>
#include <memory>

struct archive;

namespace assay::submission {

inline bool isAllZeros(std::string_view bytes)
{
    return bytes.empty() || (bytes[0] == '\0' && bytes.substr(1) == bytes.substr(0, bytes.size() - 1));
}

/// Bytes that come in order.
class PackedStream {
public:
    virtual ~PackedStream() = default;
    /// Empty only at the end. It is good until the next call. Throws a Failure on damage.
    virtual std::string_view next() = 0;
};

/// The bytes of a file as they are, with a position that libarchive may move. Each byte read is a step of progress.
class FileStream final : public PackedStream {
public:
    FileStream(const tensors::Bytes& file, Progress& progress) : m_file(file), m_progress(progress) {}

    std::string_view next() override;
    std::uint64_t size() const { return m_file.size(); }
    std::uint64_t offset() const { return m_offset; }
    void seek(std::uint64_t offset) { m_offset = std::min(offset, size()); }

private:
    const tensors::Bytes& m_file;
    Progress& m_progress;
    std::uint64_t m_offset = 0;
    std::uint64_t m_counted = 0;
    std::string m_block;
};

/// What a file holds once gzip, xz, zstd or bzip2 is undone, if `compression` names one.
std::unique_ptr<PackedStream> unpackedStream(const tensors::Bytes& file, std::string_view compression,
                                             Progress& progress);

/// A reader of libarchive that is fed by a stream, and whose failures are thrown.
class FedArchive {
public:
    explicit FedArchive(PackedStream& input);
    FedArchive(const FedArchive&) = delete;
    FedArchive& operator=(const FedArchive&) = delete;

    archive* get() const { return m_archive.get(); }
    /// Call it after choosing formats and filters. With `seeks`, the input must be a FileStream.
    bool open(bool seeks);
    /// Throws what the stream threw, or else, unless `succeeded`, what libarchive says.
    void require(bool succeeded) const;
    std::string_view complaint() const;

private:
    PackedStream& m_input;
    std::exception_ptr m_failure;
    std::unique_ptr<archive, int (*)(archive*)> m_archive;
};

} // namespace assay::submission

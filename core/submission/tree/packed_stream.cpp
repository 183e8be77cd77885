// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/tree/packed_stream.h"

#include "core/base/text.h"
#include "core/tensors/damage.h"

#include <archive.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>

namespace assay::submission {
namespace {

constexpr std::size_t streamBlockBytes = std::size_t{128} << 10;

/// libarchive lets a wrong gzip checksum pass, so gzip is left to ISA-L, which is also faster.
class GzipStream final : public PackedStream {
public:
    GzipStream(const tensors::Bytes& file, Progress& progress) : m_input(file, progress) { begin(0); }

    std::string_view next() override
    {
        m_state.next_out = reinterpret_cast<std::uint8_t*>(m_block.data());
        m_state.avail_out = m_block.size();
        while (m_state.avail_out > 0 && !m_ended) {
            step();
        }
        return {m_block.data(), m_block.size() - m_state.avail_out};
    }

private:
    /// Reads afresh, so that a header is never split between two blocks.
    void begin(std::uint64_t offset)
    {
        std::uint8_t* const out = m_state.next_out;
        const std::uint32_t room = m_state.avail_out;
        isal_inflate_init(&m_state);
        m_state.crc_flag = ISAL_GZIP;
        m_state.next_out = out;
        m_state.avail_out = room;
        m_input.seek(offset);
    }

    void step()
    {
        if (m_state.avail_in == 0) {
            m_packed = m_input.next();
            m_state.next_in = reinterpret_cast<std::uint8_t*>(m_packed.data());
            m_state.avail_in = m_packed.size();
        }
        const bool starved = m_state.avail_in == 0;
        const std::uint32_t room = m_state.avail_out;
        if (const int status = isal_inflate(&m_state); status != ISAL_DECOMP_OK) {
            tensors::throwDamage("its compressed data is damaged{}",
                                 status == ISAL_INCORRECT_CHECKSUM ? " (the checksum is wrong)" : "");
        }
        if (m_state.block_state == ISAL_BLOCK_FINISH) {
            endOfStream(m_input.offset() - m_state.avail_in);
        } else if (starved && m_state.avail_out == room) {
            tensors::throwDamage("it is cut short");
        }
    }

    /// One gzip stream may follow another, and zeros may pad the last.
    void endOfStream(std::uint64_t offset)
    {
        m_input.seek(offset);
        std::string_view rest = m_input.next();
        if (rest.starts_with("\x1f\x8b")) {
            begin(offset);
            return;
        }
        for (; !rest.empty(); rest = m_input.next()) {
            if (!isAllZeros(rest)) {
                tensors::throwDamage("it is damaged: other bytes follow its compressed data");
            }
        }
        m_ended = true;
    }

    FileStream m_input;
    inflate_state m_state{};
    std::string m_packed;
    std::string m_block = std::string(streamBlockBytes, '\0');
    bool m_ended = false;
};

/// A reader of its own, since one that also parsed the tar format would stop before the checksum at the very end.
class FilteredStream final : public PackedStream {
public:
    FilteredStream(const tensors::Bytes& file, Progress& progress) : m_input(file, progress)
    {
        archive_read_support_filter_xz(m_archive.get());
        archive_read_support_filter_zstd(m_archive.get());
        archive_read_support_filter_bzip2(m_archive.get());
        archive_read_support_format_raw(m_archive.get());
        archive_entry* entry = nullptr;
        m_archive.require(m_archive.open(false) && archive_read_next_header(m_archive.get(), &entry) == ARCHIVE_OK);
    }

    std::string_view next() override
    {
        const void* block = nullptr;
        std::size_t size = 0;
        la_int64_t offset = 0;
        const int status = archive_read_data_block(m_archive.get(), &block, &size, &offset);
        m_archive.require(status == ARCHIVE_OK || status == ARCHIVE_EOF);
        return {static_cast<const char*>(block), status == ARCHIVE_OK ? size : 0};
    }

private:
    FileStream m_input;
    FedArchive m_archive{m_input};
};

} // namespace

std::string_view FileStream::next()
{
    m_progress.stopIfCancelled();
    m_block.resize(std::min<std::uint64_t>(streamBlockBytes / 2, size() - m_offset));
    m_file.read(m_offset, m_block.data(), m_block.size());
    m_offset += m_block.size();
    // A zip file is read from its end first, and some blocks are read twice.
    if (m_offset > m_counted && m_offset - m_counted <= streamBlockBytes) {
        m_progress.advance(m_offset - m_counted);
        m_counted = m_offset;
    }
    return m_block;
}

std::unique_ptr<PackedStream> unpackedStream(const tensors::Bytes& file, std::string_view compression,
                                             Progress& progress)
{
    if (compression.empty()) {
        return std::make_unique<FileStream>(file, progress);
    }
    if (compression == "gzip") {
        return std::make_unique<GzipStream>(file, progress);
    }
    return std::make_unique<FilteredStream>(file, progress);
}

FedArchive::FedArchive(PackedStream& input) : m_input(input), m_archive(archive_read_new(), archive_read_free)
{
    if (!m_archive) {
        throw std::bad_alloc();
    }
}

bool FedArchive::open(bool seeks)
{
    archive_read_set_callback_data(get(), this);
    archive_read_set_read_callback(get(), [](archive* /*reader*/, void* data, const void** block) -> la_ssize_t {
        auto& self = *static_cast<FedArchive*>(data);
        try {
            const std::string_view bytes = self.m_failure ? std::string_view() : self.m_input.next();
            *block = bytes.data();
            return std::ssize(bytes);
        } catch (...) {
            self.m_failure = std::current_exception();
            return ARCHIVE_FATAL;
        }
    });
    if (seeks) {
        archive_read_set_seek_callback(get(), [](archive* /*reader*/, void* data, la_int64_t offset, int whence) {
            auto& file = dynamic_cast<FileStream&>(static_cast<FedArchive*>(data)->m_input);
            file.seek((whence == SEEK_END ? file.size() : whence == SEEK_CUR ? file.offset() : 0) + offset);
            return static_cast<la_int64_t>(file.offset());
        });
    }
    return archive_read_open1(get()) == ARCHIVE_OK;
}

std::string_view FedArchive::complaint() const
{
    const char* text = archive_error_string(get());
    return trimmed(text != nullptr ? text : "it just ends");
}

void FedArchive::require(bool succeeded) const
{
    if (m_failure) {
        std::rethrow_exception(m_failure);
    }
    if (!succeeded) {
        tensors::throwDamage("it is cut short or damaged ({})", complaint());
    }
}

} // namespace assay::submission

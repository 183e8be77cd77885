// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/containers/compression.h"

#include "core/tensors/damage.h"
#include "core/tensors/spool.h"

#include <archive.h>
#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>

namespace assay::tensors {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t unpackBlockBytes = 256 << 10;

/// Hands out packed bytes a block at a time.
struct PackedInput {
    const Bytes& bytes;
    std::size_t blockBytes = unpackBlockBytes;
    std::uint64_t offset = 0;
    std::string block;
    std::exception_ptr failure;

    std::string& next()
    {
        block.resize(std::min<std::uint64_t>(blockBytes, bytes.size() - offset));
        bytes.read(offset, block.data(), block.size());
        offset += block.size();
        return block;
    }
};

/// zlib rather than libarchive, which lets a wrong gzip checksum pass.
class Inflater {
public:
    Inflater(const Bytes& packed, bool gzip, std::size_t blockBytes) : m_input{packed, blockBytes}, m_gzip(gzip)
    {
        if (inflateInit2(&m_stream, gzip ? MAX_WBITS + 16 : -MAX_WBITS) != Z_OK) {
            throw std::bad_alloc();
        }
    }
    ~Inflater() { inflateEnd(&m_stream); }
    Inflater(const Inflater&) = delete;
    Inflater& operator=(const Inflater&) = delete;

    /// Fills `block`, or cuts it to what is left.
    void fill(std::string& block)
    {
        m_stream.next_out = reinterpret_cast<Bytef*>(block.data());
        m_stream.avail_out = block.size();
        while (m_stream.avail_out > 0 && !m_ended) {
            refill();
            const int status = inflate(&m_stream, Z_NO_FLUSH);
            if (status == Z_STREAM_END) {
                // One gzip stream may follow another, and zeros may pad the last.
                m_ended = !m_gzip || !refill() || *m_stream.next_in == 0 || inflateReset(&m_stream) != Z_OK;
            } else if (status == Z_BUF_ERROR) {
                throwDamage("its compressed data is cut short");
            } else if (status != Z_OK) {
                const std::string_view cause = m_stream.msg != nullptr ? m_stream.msg : "not deflate";
                throwDamage("its compressed data is damaged ({})",
                            cause == "incorrect data check" ? "the checksum is wrong" : cause);
            }
        }
        block.erase(block.size() - m_stream.avail_out);
    }

private:
    bool refill()
    {
        if (m_stream.avail_in == 0) {
            m_stream.next_in = reinterpret_cast<Bytef*>(m_input.next().data());
            m_stream.avail_in = m_input.block.size();
        }
        return m_stream.avail_in > 0;
    }

    PackedInput m_input;
    bool m_gzip;
    bool m_ended = false;
    z_stream m_stream{};
};

la_ssize_t feedArchive(archive* /*reader*/, void* data, const void** block)
{
    auto& input = *static_cast<PackedInput*>(data);
    try {
        *block = input.next().data();
        return std::ssize(input.block);
    } catch (...) {
        input.failure = std::current_exception();
        return ARCHIVE_FATAL;
    }
}

void unpackWithArchive(const Bytes& packed, Spool& target, Progress& progress)
{
    PackedInput input{packed};
    const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
    const auto require = [&](bool done) {
        if (input.failure) {
            std::rethrow_exception(input.failure);
        }
        if (!done) {
            const char* cause = archive_error_string(reader.get());
            throwDamage("its compressed data is cut short or damaged ({})", cause != nullptr ? cause : "it just ends");
        }
    };
    archive_read_support_filter_xz(reader.get());
    archive_read_support_filter_zstd(reader.get());
    archive_read_support_filter_bzip2(reader.get());
    archive_read_support_format_raw(reader.get());
    archive_entry* entry = nullptr;
    require(archive_read_open(reader.get(), &input, nullptr, feedArchive, nullptr) == ARCHIVE_OK &&
            archive_read_next_header(reader.get(), &entry) == ARCHIVE_OK && archive_filter_count(reader.get()) > 1);
    std::string block(unpackBlockBytes, '\0');
    while (const la_ssize_t got = archive_read_data(reader.get(), block.data(), block.size())) {
        require(got > 0);
        progress.stopIfCancelled();
        target.append(block.data(), got);
    }
}

/// libdeflate is twice as fast as zlib, but needs both sides whole in memory.
bool inflateAtOnce(const Bytes& packed, Spool& target)
{
    if (target.memory() == nullptr || packed.size() > Spool::memoryBudget / 4) {
        return false;
    }
    Spool input(packed.size());
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (input.memory() == nullptr || !decompressor) {
        return false;
    }
    packed.read(0, input.memory(), input.size());
    return libdeflate_deflate_decompress(decompressor.get(), input.memory(), input.size(), target.memory(),
                                         target.size(), nullptr) == LIBDEFLATE_SUCCESS;
}

} // namespace

std::string_view compressionOf(std::string_view head)
{
    if (head.starts_with("\x1f\x8b\x08")) {
        return "gzip";
    }
    if (head.starts_with("\3757zXZ\0"sv)) {
        return "xz";
    }
    // pzstd starts with a frame that readers skip, of which there are sixteen kinds.
    const bool skippable = head.size() > 8 && (head[0] & 0xf0) == 0x50 && head.substr(1, 3) == "\x2a\x4d\x18";
    if (skippable || head.starts_with("\x28\xb5\x2f\xfd")) {
        return "zstd";
    }
    return head.size() > 10 && head.starts_with("BZh") && head.substr(4, 6) == "1AY&SY" ? "bzip2" : "";
}

BytesPtr decompress(const Bytes& packed, Progress& progress)
{
    auto target = std::make_shared<Spool>();
    if (compressionOf(packed.head(16)) == "gzip") {
        Inflater inflater(packed, true, unpackBlockBytes);
        for (std::string block(unpackBlockBytes, '\0'); block.size() == unpackBlockBytes;) {
            progress.stopIfCancelled();
            inflater.fill(block);
            target->append(block.data(), block.size());
        }
    } else {
        unpackWithArchive(packed, *target, progress);
    }
    packed.checkUnchanged();
    return target;
}

BytesPtr inflateAll(const Bytes& packed, std::uint64_t size, Progress& progress)
{
    packed.checkUnchanged();
    auto target = std::make_shared<Spool>(size);
    if (!inflateAtOnce(packed, *target)) {
        Inflater inflater(packed, false, unpackBlockBytes);
        std::string block;
        for (std::uint64_t done = 0; done < size; done += block.size()) {
            progress.stopIfCancelled();
            block.resize(std::min<std::uint64_t>(unpackBlockBytes, size - done));
            inflater.fill(block);
            if (block.empty()) {
                throwDamage("its compressed data is damaged: it gives {} bytes instead of {}", done, size);
            }
            target->write(done, block.data(), block.size());
        }
    }
    return target;
}

std::string inflateHead(const Bytes& packed, std::size_t count)
{
    std::string head(count, '\0');
    Inflater(packed, false, 1024).fill(head);
    return head;
}

} // namespace assay::tensors

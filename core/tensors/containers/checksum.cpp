// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/containers/checksum.h"

#include "core/tensors/damage.h"

#include <isa-l/crc.h>
#include <zlib.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>
#include <vector>

namespace assay::tensors {
namespace {

/// The CRC-32 of what gave `crc`, followed by `bytes`. That of nothing is 0.
std::uint32_t extendCrc(std::uint32_t crc, std::string_view bytes)
{
    // With AVX-512, ISA-L is over three times as fast at this as libdeflate, which took a third of a comparison's time.
    return crc32_gzip_refl(crc, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

class CheckedBytes final : public BytesView {
public:
    CheckedBytes(BytesPtr bytes, std::uint32_t crc, std::string what)
        : BytesView(std::move(bytes)), m_crc(crc), m_what(std::move(what))
    {
    }
    std::uint64_t size() const override { return base().size(); }

    void verify(Progress& progress) const override
    {
        const std::scoped_lock oneAtATime(m_verifying);
        const bool sound = m_sound || wholeCrc(progress) == m_crc;
        checkUnchanged();
        if (!sound) {
            throwDamage("it is damaged: the checksum of {} is wrong", m_what);
        }
        m_sound = true;
    }

private:
    /// Smaller reads are cheaper to repeat than to note.
    static constexpr std::size_t leastNoted = 4096;

    struct Stretch {
        std::uint64_t offset = 0;
        std::uint64_t size = 0;
        std::uint32_t crc = 0;
    };

    void readRange(std::uint64_t offset, void* into, std::size_t count) const override
    {
        base().read(offset, into, count);
        if (count >= leastNoted && !m_sound) {
            const Stretch stretch{offset, count, extendCrc(0, {static_cast<const char*>(into), count})};
            const std::scoped_lock lock(m_noting);
            if (m_noted.size() <= size() / leastNoted) {
                m_noted.push_back(stretch);
            }
        }
    }

    std::uint32_t wholeCrc(Progress& progress) const
    {
        std::unique_lock lock(m_noting);
        std::vector<Stretch> noted = std::exchange(m_noted, {});
        lock.unlock();
        std::ranges::sort(noted, [](const Stretch& a, const Stretch& b) {
            return a.offset != b.offset ? a.offset < b.offset : a.size > b.size;
        });
        noted.push_back({size(), 0, 0});
        std::uint32_t crc = 0;
        std::uint64_t done = 0;
        for (const Stretch& stretch : noted) {
            if (stretch.offset < done) {
                continue;
            }
            forEachBlock(*slice(shared(), done, stretch.offset - done), progress,
                         [&](std::string_view block) { crc = extendCrc(crc, block); });
            crc = crc32_combine(crc, stretch.crc, static_cast<z_off_t>(stretch.size));
            done = stretch.offset + stretch.size;
        }
        return crc;
    }

    std::uint32_t m_crc;
    std::string m_what;
    mutable std::atomic<bool> m_sound = false;
    mutable std::mutex m_verifying;
    mutable std::mutex m_noting;
    mutable std::vector<Stretch> m_noted;
};

} // namespace

BytesPtr checkedBytes(BytesPtr bytes, std::uint32_t crc, std::string what)
{
    return std::make_shared<CheckedBytes>(std::move(bytes), crc, std::move(what));
}

} // namespace assay::tensors

// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/views.h"

#include "core/tensors/damage.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace assay::tensors {
namespace {

class ConvertedBytes final : public BytesView {
public:
    ConvertedBytes(BytesPtr base, std::size_t fromSize, std::size_t toSize, ElementConversion convert)
        : BytesView(std::move(base)), m_fromSize(fromSize), m_toSize(toSize), m_convert(std::move(convert))
    {
    }
    std::uint64_t size() const override { return base().size() / m_fromSize * m_toSize; }

private:
    void readRange(std::uint64_t offset, void* into, std::size_t count) const override
    {
        const std::uint64_t first = offset / m_toSize;
        const std::size_t elements = (offset + count + m_toSize - 1) / m_toSize - first;
        const std::string from = base().read(first * m_fromSize, elements * m_fromSize);
        if (elements * m_toSize == count) {
            return m_convert(first, elements, from.data(), static_cast<char*>(into));
        }
        std::string whole(elements * m_toSize, '\0');
        m_convert(first, elements, from.data(), whole.data());
        std::memcpy(into, whole.data() + offset % m_toSize, count);
    }

    std::size_t m_fromSize;
    std::size_t m_toSize;
    ElementConversion m_convert;
};

class JoinedBytes final : public Bytes {
public:
    explicit JoinedBytes(std::vector<BytesPtr> parts) : m_parts(std::move(parts)), m_partSize(m_parts[0]->size()) {}
    std::uint64_t size() const override { return m_partSize * m_parts.size(); }

    void verify(Progress& progress) const override
    {
        for (const BytesPtr& part : m_parts) {
            part->verify(progress);
        }
    }
    /// The parts come from one file.
    void checkUnchanged() const override { m_parts[0]->checkUnchanged(); }

private:
    void readRange(std::uint64_t offset, void* into, std::size_t count) const override
    {
        for (std::size_t done = 0; done < count;) {
            const std::uint64_t within = (offset + done) % m_partSize;
            const std::size_t step = std::min<std::uint64_t>(count - done, m_partSize - within);
            m_parts[(offset + done) / m_partSize]->read(within, static_cast<char*>(into) + done, step);
            done += step;
        }
    }

    std::vector<BytesPtr> m_parts;
    std::uint64_t m_partSize;
};

template <typename Work>
auto withinFile(const fs::path& path, const Work& work)
{
    try {
        return work();
    } catch (const Failure& failure) {
        throw Failure(failure.error().in(path));
    }
}

class NamedBytes final : public BytesView {
public:
    NamedBytes(BytesPtr base, std::shared_ptr<const fs::path> path)
        : BytesView(std::move(base)), m_path(std::move(path))
    {
    }
    std::uint64_t size() const override { return base().size(); }
    void verify(Progress& progress) const override
    {
        withinFile(*m_path, [&] { base().verify(progress); });
    }

private:
    void readRange(std::uint64_t offset, void* into, std::size_t count) const override
    {
        withinFile(*m_path, [&] { base().read(offset, into, count); });
    }

    std::shared_ptr<const fs::path> m_path;
};

/// Twelve times as fast as QByteArray::fromBase64Encoding, which would take most of the time of a comparison.
void decodeBase64(std::uint64_t /*first*/, std::size_t groups, const char* from, char* into)
{
    static constexpr std::uint8_t invalid = 64;
    static constexpr auto digits = [] {
        constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<std::uint8_t, 256> table{};
        table.fill(invalid);
        for (std::size_t digit = 0; digit < alphabet.size(); ++digit) {
            table[static_cast<unsigned char>(alphabet[digit])] = digit;
        }
        table['='] = 0;
        return table;
    }();
    unsigned seen = 0;
    for (; groups > 0; --groups, from += 4, into += 3) {
        const auto digit = [&](int place) -> unsigned { return digits[static_cast<unsigned char>(from[place])]; };
        const unsigned bits = digit(0) << 18 | digit(1) << 12 | digit(2) << 6 | digit(3);
        seen |= digit(0) | digit(1) | digit(2) | digit(3);
        into[0] = static_cast<char>(bits >> 16);
        into[1] = static_cast<char>(bits >> 8);
        into[2] = static_cast<char>(bits);
    }
    if (seen >= invalid) {
        throwDamage("it is damaged: an array has a character that is not base64");
    }
}

} // namespace

BytesPtr convertedBytes(BytesPtr base, std::size_t fromSize, std::size_t toSize, ElementConversion convert)
{
    return std::make_shared<ConvertedBytes>(std::move(base), fromSize, toSize, std::move(convert));
}

BytesPtr swappedBytes(BytesPtr base, std::size_t elementSize)
{
    const auto swap = [elementSize](std::uint64_t, std::size_t count, const char* from, char* into) {
        for (std::size_t at = 0; at < count * elementSize; at += elementSize) {
            std::reverse_copy(from + at, from + at + elementSize, into + at);
        }
    };
    return convertedBytes(std::move(base), elementSize, elementSize, swap);
}

BytesPtr negatedBytes(BytesPtr base, ElementType type)
{
    const std::size_t size = sizeOf(type);
    const auto negate = [size, floating = isFloating(type)](std::uint64_t, std::size_t count, const char* from,
                                                            char* into) {
        for (std::size_t at = 0; at < count * size; at += size) {
            std::uint64_t bits = 0;
            std::memcpy(&bits, from + at, size);
            bits = floating ? bits ^ (std::uint64_t{1} << (8 * size - 1)) : ~bits + 1;
            std::memcpy(into + at, &bits, size);
        }
    };
    return convertedBytes(std::move(base), size, size, negate);
}

BytesPtr base64Bytes(BytesPtr text)
{
    if (text->size() == 0 || text->size() % 4 != 0) {
        throwDamage("it is damaged: an array's base64 has {} characters, not a multiple of four", text->size());
    }
    const std::uint64_t size = text->size() / 4 * 3 - std::ranges::count(text->read(text->size() - 2, 2), '=');
    return slice(convertedBytes(std::move(text), 4, 3, decodeBase64), 0, size);
}

BytesPtr joinedBytes(std::vector<BytesPtr> parts)
{
    return parts.size() == 1 ? parts[0] : std::make_shared<JoinedBytes>(std::move(parts));
}

ByteSource namingFile(std::shared_ptr<const fs::path> path, ByteSource source)
{
    return [path = std::move(path), source = std::move(source)](Progress& progress) -> BytesPtr {
        return std::make_shared<NamedBytes>(withinFile(*path, [&] { return source(progress); }), path);
    };
}

} // namespace assay::tensors

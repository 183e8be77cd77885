// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/npz_writer.h"

#include "core/tensors/containers/checksum.h"
#include "core/tensors/formats/numpy_types.h"

#include <QFile>
#include <QSaveFile>
#include <fmt/format.h>

namespace assay::tensors {
namespace {

/// The fields of a zip record, each as wide as its type.
template <typename... Fields>
std::string zipRecord(Fields... fields)
{
    std::string bytes;
    (bytes.append(reinterpret_cast<const char*>(&fields), sizeof fields), ...);
    return bytes;
}

/// Every member is written as zip64, so that no size needs a case of its own.
struct WrittenMember {
    using u16 = std::uint16_t;
    static constexpr u16 version = 45;
    static constexpr std::uint32_t seeExtra = 0xffffffff;

    std::string name;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::uint32_t crc = 0;

    std::string sharedFields(u16 extraBytes) const
    {
        constexpr u16 utf8Names = 1 << 11;
        constexpr u16 firstOfJanuary1980 = 0x21;
        return zipRecord(version, utf8Names, u16{0}, u16{0}, firstOfJanuary1980, crc, seeExtra, seeExtra,
                         static_cast<u16>(name.size()), extraBytes);
    }
    std::string localHeader() const
    {
        return "PK\3\4" + sharedFields(20) + name + zipRecord(u16{1}, u16{16}, size, size);
    }
    std::string directoryEntry() const
    {
        return "PK\1\2" + zipRecord(version) + sharedFields(28) + zipRecord(u16{0}, u16{0}, u16{0}, 0U, seeExtra) +
               name + zipRecord(u16{1}, u16{24}, size, size, offset);
    }
};

std::string zipEnding(std::uint64_t members, std::uint64_t directoryOffset, std::uint64_t directorySize)
{
    constexpr auto version = WrittenMember::version;
    return "PK\6\6" +
           zipRecord(std::uint64_t{44}, version, version, 0U, 0U, members, members, directorySize, directoryOffset) +
           "PK\6\7" + zipRecord(0U, directoryOffset + directorySize, 1U) + "PK\5\6" +
           zipRecord(0U, ~0U, ~0U, ~0U, std::uint16_t{0});
}

} // namespace

Result<> writeNpz(const fs::path& path, const std::vector<Layer>& layers, Progress& progress)
{
    QSaveFile file(QFile::decodeName(path.c_str()));
    const auto require = [&](bool done) {
        if (!done) {
            throwFailure("Cannot write {}: {}.", path.string(), file.errorString().toStdString());
        }
    };
    const auto put = [&](std::string_view bytes) {
        require(file.write(bytes.data(), std::ssize(bytes)) == std::ssize(bytes));
    };
    return guarded([&] {
        require(file.open(QIODevice::WriteOnly));
        std::string directory;
        for (const Layer& layer : layers) {
            WrittenMember member{layer.name + ".npy", static_cast<std::uint64_t>(file.pos())};
            if (member.name.size() > UINT16_MAX) {
                throwFailure("Cannot write {}: a layer's name is longer than a zip file allows.", path.string());
            }
            const auto add = [&](std::string_view bytes) {
                put(bytes);
                member.size += bytes.size();
                member.crc = extendCrc(member.crc, bytes);
            };
            const BytesPtr values = layer.open(progress);
            put(member.localHeader());
            add(npyHeader(layer.type, layer.shape));
            forEachBlock(*values, progress, add);
            values->verify(progress);
            const qint64 end = file.pos();
            require(file.seek(static_cast<qint64>(member.offset)));
            put(member.localHeader());
            require(file.seek(end));
            directory += member.directoryEntry();
        }
        put(directory + zipEnding(layers.size(), file.pos(), directory.size()));
        require(file.commit());
    });
}

std::string npyHeader(ElementType type, const Shape& shape)
{
    constexpr std::size_t preambleBytes = 10;
    constexpr std::size_t alignment = 64;
    std::string text = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}{}), }}", numpyDescr(type),
                                   fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
    text.append(alignment - 1 - (preambleBytes + text.size()) % alignment, ' ');
    text += '\n';
    return "\x93NUMPY" + zipRecord('\1', '\0', static_cast<std::uint16_t>(text.size())) + text;
}

} // namespace assay::tensors

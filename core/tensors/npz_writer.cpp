// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/npz_writer.h"

#include "core/tensors/formats/numpy_types.h"

#include <QFile>
#include <QSaveFile>
#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <clocale>

namespace assay::tensors {

class NpzWriter::Archive {
public:
    explicit Archive(const fs::path& path) : m_path(path), m_file(QFile::decodeName(path.c_str()))
    {
        require(m_file.open(QIODevice::WriteOnly) && archive_write_set_format_zip(m_zip.get()) == ARCHIVE_OK &&
                archive_write_zip_set_compression_store(m_zip.get()) == ARCHIVE_OK &&
                archive_write_set_bytes_per_block(m_zip.get(), 0) == ARCHIVE_OK &&
                archive_write_open(m_zip.get(), &m_file, nullptr, store, nullptr) == ARCHIVE_OK);
    }

    void begin(const std::string& name, std::uint64_t size)
    {
        if (name.size() > UINT16_MAX) {
            refuse("a layer's name is longer than a zip file allows");
        }
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        archive_entry_set_pathname(entry.get(), name.c_str());
        archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
        archive_entry_set_size(entry.get(), static_cast<la_int64_t>(size));
        // libarchive marks a name as UTF-8, which NumPy needs, only if the thread's locale is.
        static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        const locale_t before = uselocale(utf8);
        const int status = archive_write_header(m_zip.get(), entry.get());
        uselocale(before);
        require(status == ARCHIVE_OK);
    }

    void write(std::string_view bytes)
    {
        require(archive_write_data(m_zip.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
    }
    void commit() { require(archive_write_close(m_zip.get()) == ARCHIVE_OK && m_file.flush() && m_file.commit()); }

private:
    static la_ssize_t store(archive* /*zip*/, void* file, const void* bytes, std::size_t count)
    {
        return static_cast<QSaveFile*>(file)->write(static_cast<const char*>(bytes), static_cast<qint64>(count));
    }

    [[noreturn]] void refuse(std::string cause) const
    {
        throw Failure({.cause = std::move(cause), .kind = Error::Kind::Output, .file = m_path.string()});
    }

    void require(bool done) const
    {
        if (!done) {
            const char* cause = m_file.error() == QFile::NoError ? archive_error_string(m_zip.get()) : nullptr;
            refuse(cause != nullptr ? cause : m_file.errorString().toStdString());
        }
    }

    fs::path m_path;
    QSaveFile m_file;
    std::unique_ptr<archive, decltype(&archive_write_free)> m_zip{archive_write_new(), archive_write_free};
};

NpzWriter::NpzWriter(const fs::path& path) : m_archive(std::make_unique<Archive>(path)) {}

NpzWriter::~NpzWriter() = default;

void NpzWriter::add(const Layer& layer, Progress& progress)
{
    const BytesPtr values = layer.open(progress);
    const std::string header = npyHeader(layer.type, layer.shape);
    m_archive->begin(layer.name + ".npy", header.size() + values->size());
    m_archive->write(header);
    forEachBlock(*values, progress, [&](std::string_view block) { m_archive->write(block); });
    values->verify(progress);
}

void NpzWriter::commit()
{
    m_archive->commit();
}

Result<> writeNpz(const fs::path& path, const std::vector<Layer>& layers, Progress& progress)
{
    return guarded([&] {
        NpzWriter writer(path);
        for (const Layer& layer : layers) {
            writer.add(layer, progress);
        }
        writer.commit();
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
    return "\x93NUMPY" + std::string{1, 0, static_cast<char>(text.size() % 256), static_cast<char>(text.size() / 256)} +
           text;
}

} // namespace assay::tensors

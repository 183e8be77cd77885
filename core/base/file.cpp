// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/file.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <QFile>
#include <QSaveFile>
#include <cerrno>

namespace assay {
namespace {

tl::unexpected<Error> cannotRead(const fs::path& path, std::string cause, std::string advice = {})
{
    return fail({.cause = std::move(cause), .file = path.string(), .advice = std::move(advice)});
}

} // namespace

InputFile::InputFile(Descriptor descriptor, fs::path path, FileStamp stamp)
    : m_descriptor(std::move(descriptor)), m_path(std::move(path)), m_stamp(stamp)
{
}

Result<InputFile> InputFile::open(const fs::path& path)
{
    Descriptor descriptor = sys::openToRead(path);
    return descriptor ? adopt(std::move(descriptor), path) : cannotRead(path, systemMessage(errno));
}

Result<InputFile> InputFile::adopt(Descriptor descriptor, const fs::path& path)
{
    const auto status = sys::statusOf(descriptor);
    if (!status) {
        return cannotRead(path, systemMessage(errno));
    }
    if (status->type != fs::file_type::regular) {
        return cannotRead(path, status->type == fs::file_type::directory ? "it is a folder, not a file"
                                                                         : "it is not a regular file");
    }
    return InputFile(std::move(descriptor), path, status->stamp);
}

bool InputFile::changed() const
{
    const auto status = sys::statusOf(m_descriptor);
    return !status || status->stamp != m_stamp;
}

Result<std::size_t> InputFile::readSome(std::uint64_t offset, void* into, std::size_t count) const
{
    if (const auto got = sys::readAt(m_descriptor, offset, into, count)) {
        return *got;
    }
    return cannotRead(m_path, fmt::format("{} after byte {}", systemMessage(errno), offset));
}

Result<> InputFile::read(std::uint64_t offset, void* into, std::size_t count) const
{
    const auto got = readSome(offset, into, count);
    if (!got) {
        return fail(got.error());
    }
    if (*got == count) {
        return {};
    }
    if (changed()) {
        return fail(rewrittenError(m_path));
    }
    return cannotRead(m_path,
                      fmt::format("it is cut short: it has {} bytes, and {} are needed", size(), offset + count),
                      "Copy or write it again.");
}

Error rewrittenError(const fs::path& path)
{
    return cannotRead(path, "it was rewritten while it was open", "Load it again.").value();
}

Result<std::string> readFile(const fs::path& path)
{
    return readFile(path, limits::wholeFileBytes);
}

Result<std::string> readFile(const fs::path& path, std::uint64_t maxBytes)
{
    const auto file = InputFile::open(path);
    if (!file) {
        return fail(file.error());
    }
    if (file->size() > maxBytes) {
        return cannotRead(path,
                          fmt::format("it is larger than the limit of {} for such a file", formatBytes(maxBytes)));
    }
    std::string content(file->size(), '\0');
    if (const auto read = file->read(0, content.data(), content.size()); !read) {
        return fail(read.error());
    }
    return content;
}

Result<std::string> readStart(const fs::path& path, std::size_t count)
{
    std::string start(count, '\0');
    return InputFile::open(path)
        .and_then([&](const InputFile& file) { return file.readSome(0, start.data(), count); })
        .map([&](std::size_t size) { return start.substr(0, size); });
}

Result<> writeFile(const fs::path& path, std::string_view content)
{
    const auto size = static_cast<qint64>(content.size());
    const auto refuse = [&](const QFileDevice& file) {
        return fail({.cause = file.errorString().toStdString(), .kind = Error::Kind::Output, .file = path.string()});
    };
    // A pipe or a device such as /dev/stdout cannot be replaced by renaming.
    if (std::error_code ignored; fs::is_other(path, ignored)) {
        QFile device(path);
        if (!device.open(QIODevice::WriteOnly) || device.write(content.data(), size) != size || !device.flush()) {
            return refuse(device);
        }
        return {};
    }
    QSaveFile file(QFile::decodeName(path.c_str()));
    if (!file.open(QIODevice::WriteOnly)) {
        return refuse(file);
    }
    // commit() overlooks a failure to write what is still buffered, and Qt does not say why a write stopped midway.
    if (file.write(content.data(), size) != size || !file.flush()) {
        return fail({.cause = systemMessage(errno), .kind = Error::Kind::Output, .file = path.string()});
    }
    if (!file.commit()) {
        return refuse(file);
    }
    return {};
}

} // namespace assay

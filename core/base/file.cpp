// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/file.h"

#include "core/base/text.h"

#include <QFile>
#include <QSaveFile>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>
#include <utility>

namespace assay {

FileStamp FileStamp::of(const struct stat& status)
{
    return {status.st_dev, status.st_ino, static_cast<std::uint64_t>(status.st_size),
            status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

Descriptor::Descriptor(Descriptor&& other) noexcept : m_descriptor(std::exchange(other.m_descriptor, -1)) {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept
{
    std::swap(m_descriptor, other.m_descriptor);
    return *this;
}

Descriptor::~Descriptor()
{
    if (m_descriptor >= 0) {
        ::close(m_descriptor);
    }
}

InputFile::InputFile(Descriptor descriptor, fs::path path, FileStamp stamp)
    : m_descriptor(std::move(descriptor)), m_path(std::move(path)), m_stamp(stamp)
{
}

Result<InputFile> InputFile::open(const fs::path& path)
{
    // Without O_NONBLOCK, opening a named pipe would wait for ever.
    Descriptor descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!descriptor) {
        return fail("Cannot open {}: {}.", path.string(), systemMessage(errno));
    }
    return adopt(std::move(descriptor), path);
}

Result<InputFile> InputFile::adopt(Descriptor descriptor, const fs::path& path)
{
    struct stat status{};
    if (::fstat(descriptor.get(), &status) != 0) {
        return fail("Cannot open {}: {}.", path.string(), systemMessage(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        return fail("Cannot read {}: it is {}.", path.string(),
                    S_ISDIR(status.st_mode) ? "a folder, not a file" : "not a regular file");
    }
    return InputFile(std::move(descriptor), path, FileStamp::of(status));
}

bool InputFile::changed() const
{
    struct stat status{};
    return ::fstat(m_descriptor.get(), &status) != 0 || FileStamp::of(status) != m_stamp;
}

Result<std::size_t> InputFile::readSome(std::uint64_t offset, void* into, std::size_t count) const
{
    std::size_t done = 0;
    while (done < count) {
        const ssize_t got = ::pread(m_descriptor.get(), static_cast<char*>(into) + done, count - done,
                                    static_cast<off_t>(offset + done));
        if (got == 0) {
            break;
        }
        if (got > 0) {
            done += got;
        } else if (errno != EINTR) {
            return fail("Cannot read {} at byte {}: {}.", m_path.string(), offset + done, systemMessage(errno));
        }
    }
    return done;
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
        return fail("{} was rewritten while it was open. Load it again.", m_path.string());
    }
    return fail("{} is cut short: it has {} bytes, and {} are needed. Copy or write it again.", m_path.string(), size(),
                offset + count);
}

Result<std::string> readFile(const fs::path& path, std::uint64_t maxBytes)
{
    const auto file = InputFile::open(path);
    if (!file) {
        return fail(file.error());
    }
    if (file->size() > maxBytes) {
        return fail("{} is larger than the limit of {} for such a file.", path.string(), formatBytes(maxBytes));
    }
    std::string content(file->size(), '\0');
    if (const auto read = file->read(0, content.data(), content.size()); !read) {
        return fail(read.error());
    }
    return content;
}

Result<> writeFile(const fs::path& path, std::string_view content)
{
    const auto size = static_cast<qint64>(content.size());
    const auto refuse = [&](const QFileDevice& file) {
        return fail("Cannot write {}: {}.", path.string(), file.errorString().toStdString());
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
    if (!file.open(QIODevice::WriteOnly) || file.write(content.data(), size) != size || !file.commit()) {
        return refuse(file);
    }
    return {};
}

std::string systemMessage(int number)
{
    return std::generic_category().message(number);
}

} // namespace assay

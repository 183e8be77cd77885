// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/bie.h"

#include "core/base/encoding.h"
#include "core/base/limits.h"

#include <archive.h>
#include <archive_entry.h>
#include <nlohmann/json.hpp>

#include <array>

namespace assay::kneron {
namespace {

constexpr std::string_view shapeMember = "shape_info.json";
constexpr std::string_view ioinfoMember = "ioinfo.json";

/// Goes through the members of a zip file. Throws a Failure.
class ZipMembers {
public:
    explicit ZipMembers(const fs::path& path) : m_path(path)
    {
        archive_read_support_format_zip(m_zip.get());
        check(archive_read_open_filename(m_zip.get(), path.c_str(), 1 << 16));
    }

    /// The next member's name, without its folders.
    std::optional<std::string> next()
    {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(m_zip.get(), &entry);
        if (status == ARCHIVE_EOF) {
            return std::nullopt;
        }
        check(status == ARCHIVE_WARN ? ARCHIVE_OK : status);
        m_encrypted = archive_entry_is_encrypted(entry) != 0;
        const char* name = archive_entry_pathname(entry);
        return fs::path(name ? name : "").filename().string();
    }

    std::string text()
    {
        if (m_encrypted) {
            throwFailure("{} is encrypted with a password, so only Kneron's programs can open it.", m_path.string());
        }
        std::string content;
        std::array<char, 1 << 14> block{};
        while (const auto size = archive_read_data(m_zip.get(), block.data(), block.size())) {
            check(size);
            content.append(block.data(), size);
            if (content.size() > limits::wholeFileBytes) {
                throwFailure("{} holds a JSON file over the limit of {} bytes.", m_path.string(),
                             limits::wholeFileBytes);
            }
        }
        return decodeText(std::move(content)).text;
    }

private:
    void check(std::int64_t status) const
    {
        if (status < 0) {
            const char* cause = archive_error_string(m_zip.get());
            throwFailure("{} is a damaged zip file: {}. Copy it again.", m_path.string(),
                         cause ? cause : "it ends early");
        }
    }

    fs::path m_path;
    std::unique_ptr<archive, decltype(&archive_read_free)> m_zip{archive_read_new(), archive_read_free};
    bool m_encrypted = false;
};

void requireZip(const fs::path& path)
{
    std::string start(4, '\0');
    if (orThrow(orThrow(InputFile::open(path)).readSome(0, start.data(), start.size())) == 0) {
        throwFailure("{} is empty. Copy it again.", path.string());
    }
    if (start != "PK\x03\x04") {
        throwFailure(
            "{} is an encrypted .bie, which only Kneron's programs can open. Use the SnrShapeInfo.json that the "
            "toolchain wrote, or a .bie of toolchain 0.23 or later.",
            path.string());
    }
}

} // namespace

Result<Bie> readBie(const fs::path& path)
{
    return guarded([&]() -> Result<Bie> {
        requireZip(path);
        std::map<std::string_view, std::optional<std::string>> texts{{shapeMember, {}}, {ioinfoMember, {}}};
        ZipMembers zip(path);
        while (const auto name = zip.next()) {
            if (const auto wanted = texts.find(*name); wanted != texts.end() && !wanted->second) {
                wanted->second = zip.text();
            }
        }
        if (!texts[shapeMember]) {
            return fail("{} is a zip file without {}, so it is not a .bie.", path.string(), shapeMember);
        }
        auto shapes = parseJson(*texts[shapeMember]).and_then(parseShapeInfo);
        if (!shapes) {
            return fail("Cannot use {} in {}: {}.", shapeMember, path.string(), shapes.error().message());
        }
        return Bie{std::move(*shapes), std::move(texts[ioinfoMember])};
    });
}

} // namespace assay::kneron

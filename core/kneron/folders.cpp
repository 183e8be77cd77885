// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/folders.h"

#include <algorithm>

namespace assay::kneron {

Result<Listing> listFolder(const fs::path& folder)
{
    Listing listing;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        if (std::error_code ignored; !entry->path().filename().native().starts_with('.')) {
            (entry->is_directory(ignored) ? listing.folders : listing.files).push_back(entry->path());
        }
    }
    if (error) {
        return fail({.cause = error.message(), .file = folder.string()});
    }
    std::ranges::sort(listing.folders, {}, &fs::path::native);
    std::ranges::sort(listing.files, {}, &fs::path::native);
    return listing;
}

Listing listIfPossible(const fs::path& folder)
{
    return listFolder(folder).value_or(Listing());
}

bool isFolder(const fs::path& path)
{
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

bool isFile(const fs::path& path)
{
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

bool isTaken(const fs::path& path)
{
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

bool sameContent(const fs::path& first, const fs::path& second)
{
    const auto one = InputFile::open(first);
    const auto other = InputFile::open(second);
    if (!one || !other || one->size() != other->size()) {
        return false;
    }
    if (one->stamp() == other->stamp()) {
        return true;
    }
    constexpr std::uint64_t block = 1 << 16;
    for (std::uint64_t at = 0; at < one->size(); at += block) {
        std::string ours(std::min(block, one->size() - at), '\0');
        std::string theirs = ours;
        if (!one->read(at, ours.data(), ours.size()) || !other->read(at, theirs.data(), theirs.size()) ||
            ours != theirs) {
            return false;
        }
    }
    return true;
}

fs::path fullPath(const fs::path& path)
{
    std::error_code ignored;
    const fs::path full = fs::absolute(path, ignored).lexically_normal();
    return full.has_filename() ? full : full.parent_path();
}

} // namespace assay::kneron

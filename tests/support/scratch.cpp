// SPDX-License-Identifier: GPL-3.0-only
#include "tests/support/scratch.h"

#include <fstream>

namespace assay::test {

Scratch::~Scratch()
{
    std::error_code ignored;
    fs::remove_all(path(), ignored);
}

fs::path Scratch::write(const fs::path& relative, std::string_view content) const
{
    fs::path target = *this / relative;
    fs::create_directories(target.parent_path());
    std::ofstream file(target, std::ios::binary);
    if (!file.write(content.data(), static_cast<std::streamsize>(content.size())).flush()) {
        throwFailure("Cannot write {}", target.string());
    }
    return target;
}

std::string Scratch::read(const fs::path& relative) const
{
    return orThrow(readFile(*this / relative));
}

fs::path sourcePath(const fs::path& relative)
{
    return fs::path(ASSAY_SOURCE_DIR) / relative;
}

} // namespace assay::test

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"

#include <QTemporaryDir>

#include <string>
#include <string_view>

namespace assay::test {

/// A temporary folder that goes with the object.
class Scratch {
public:
    /// QTemporaryDir cannot remove names that are not UTF-8.
    ~Scratch();

    fs::path path() const { return m_folder.path().toStdString(); }
    fs::path operator/(const fs::path& relative) const { return path() / relative; }

    /// Writes a file, with the folders above it, and returns its full path.
    fs::path write(const fs::path& relative, std::string_view content) const;
    std::string read(const fs::path& relative) const;

private:
    QTemporaryDir m_folder;
};

/// A file of the checkout, such as a page of the manual.
fs::path sourcePath(const fs::path& relative);

} // namespace assay::test

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

/// Paths within a tree are relative to its root and use slashes. The root is the empty path.
namespace assay::submission {

inline std::string joinPath(std::string_view folder, std::string_view name)
{
    std::string path;
    path.reserve(folder.size() + name.size() + 1);
    return std::move(path.append(folder).append(folder.empty() || name.empty() ? "" : "/").append(name));
}

inline std::string_view parentPath(std::string_view path)
{
    const auto slash = path.rfind('/');
    return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

inline std::string_view lastName(std::string_view path)
{
    return path.substr(path.rfind('/') + 1);
}

/// Removes the first name from a path and returns it.
inline std::string_view takeFirstName(std::string_view& path)
{
    const std::string_view name = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(name.size() + 1, path.size()));
    return name;
}

/// Whether `path` is `folder` or lies below it.
inline bool isWithin(std::string_view path, std::string_view folder)
{
    return folder.empty() || (path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/'));
}

} // namespace assay::submission

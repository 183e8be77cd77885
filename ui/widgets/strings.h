// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QString>

#include <filesystem>
#include <string>
#include <string_view>

/// Between core's UTF-8 strings and paths, and Qt's strings.
namespace assay::ui {

inline QString qs(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline QString fromPath(const std::filesystem::path& path)
{
    return qs(path.native());
}

inline std::filesystem::path toPath(const QString& path)
{
    return path.toStdString();
}

/// A tooltip that shows `text` as it is. Qt would take a name such as "<b>x</b>" for markup.
QString plainToolTip(const QString& text);

/// For buttons, menus and tabs, where an ampersand would mark a key.
QString plainCaption(QString text);

/// A path for people: "~" stands for the home folder.
QString displayPath(const QString& path);

} // namespace assay::ui

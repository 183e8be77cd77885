// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/resource.h"

#include <QDir>
#include <QFile>

#include <stdexcept>

namespace assay {
namespace {

QString resourcePath(std::string_view path)
{
    return QStringLiteral(":/") + QString::fromUtf8(path.data(), static_cast<qsizetype>(path.size()));
}

} // namespace

std::string resource(std::string_view path)
{
    QFile file(resourcePath(path));
    if (!file.open(QIODevice::ReadOnly)) {
        throw std::logic_error("the build lacks resources/" + std::string(path));
    }
    return file.readAll().toStdString();
}

std::vector<std::string> resourceNames(std::string_view folder)
{
    std::vector<std::string> names;
    for (const QString& name : QDir(resourcePath(folder)).entryList(QDir::Files, QDir::Name)) {
        names.push_back(name.toStdString());
    }
    return names;
}

} // namespace assay

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/preview/unticked.h"

#include <QSettings>

namespace assay::ui::submission {

namespace {

/// A list, newest first, of lists that each hold a tree's path and then its ids. Names may be any bytes.
constexpr const char* untickedKey = "submission/unticked-1";
constexpr qsizetype mostTreesRemembered = 50;

bool isEntryOf(const QVariant& entry, const std::filesystem::path& tree)
{
    return entry.toList().value(0).toByteArray().toStdString() == tree.native();
}

} // namespace

std::set<std::string> untickedIn(const std::filesystem::path& tree)
{
    std::set<std::string> ids;
    for (const QVariant& entry : QSettings().value(untickedKey).toList()) {
        for (const QVariant& id : isEntryOf(entry, tree) ? entry.toList().mid(1) : QVariantList()) {
            ids.insert(id.toByteArray().toStdString());
        }
    }
    return ids;
}

void rememberUnticked(const std::filesystem::path& tree, const std::set<std::string>& actionIds)
{
    QVariantList entries = QSettings().value(untickedKey).toList();
    entries.removeIf([&](const QVariant& entry) { return isEntryOf(entry, tree); });
    if (!actionIds.empty()) {
        QVariantList entry{QByteArray::fromStdString(tree.native())};
        for (const std::string& id : actionIds) {
            entry.append(QByteArray::fromStdString(id));
        }
        entries.prepend(QVariant(entry));
    }
    QSettings().setValue(untickedKey, entries.mid(0, mostTreesRemembered));
}

} // namespace assay::ui::submission

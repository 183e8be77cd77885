// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/apply/draft.h"

#include "core/base/text.h"
#include "core/submission/apply/disk.h"
#include "core/submission/tree/digest.h"

#include <QCoreApplication>
#include <QRandomGenerator>
#include <QSysInfo>

namespace assay::submission {

namespace {

/// How the names of this machine's drafts start. The number of the process follows.
std::string draftPrefix()
{
    const std::string machine = QSysInfo::machineHostName().toStdString() + QSysInfo::bootUniqueId().toStdString();
    return fmt::format(".assay-draft-{}-", Digest::of(Digest::Algorithm::Sha256, machine).substr(0, 12));
}

void removeDraft(const fs::path& path)
{
    std::ignore = guarded([&] { Disk::orReal(nullptr).remove(path); });
}

} // namespace

Draft::Draft(const fs::path& target)
{
    const fs::path folder = target.parent_path();
    const std::string prefix = draftPrefix();
    for (const std::string& name : Disk::orReal(nullptr).namesIn(folder)) {
        const auto process = name.starts_with(prefix)
                                 ? parseInteger(name.substr(prefix.size(), name.rfind('-') - prefix.size()))
                                 : std::nullopt;
        if (process && !sys::isRunning(*process)) {
            removeDraft(folder / name);
        }
    }
    for (fs::path above = folder; !isPresent(above); above = above.parent_path()) {
        m_absentAbove.push_back(above);
    }
    m_path = folder / fmt::format("{}{}-{:08x}", prefix, QCoreApplication::applicationPid(),
                                  QRandomGenerator::system()->generate());
}

Draft::~Draft()
{
    removeDraft(m_path);
    for (const fs::path& folder : m_absentAbove) {
        std::error_code notEmpty;
        fs::remove(folder, notEmpty);
    }
}

} // namespace assay::submission

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/change_watcher.h"

#include "ui/widgets/strings.h"

namespace assay::ui::submission {
namespace {

constexpr int shortestPauseMs = 1000;
/// Keeps the share of the time that goes into listing small, whatever the size of the tree.
constexpr int pausePerListing = 20;

} // namespace

ChangeWatcher::ChangeWatcher()
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(shortestPauseMs);
    connect(&m_pause, &QTimer::timeout, this, &ChangeWatcher::lookNow);
}

void ChangeWatcher::watch(SnapshotPtr snapshot)
{
    m_listing.abandon();
    m_snapshot = std::move(snapshot);
    if (m_snapshot) {
        m_pause.start(shortestPauseMs);
    } else {
        m_pause.stop();
    }
}

void ChangeWatcher::lookNow()
{
    if (!m_snapshot || m_listing.running()) {
        return;
    }
    m_pause.stop();
    m_clock.start();
    m_listing.start([snapshot = m_snapshot](Progress& progress) { return findChange(*snapshot, progress); },
                    [this](const Result<std::optional<std::string>>& change) {
                        if (change && !*change) {
                            m_pause.start(std::max<int>(shortestPauseMs, pausePerListing * m_clock.elapsed()));
                        } else {
                            m_snapshot = nullptr;
                            emit changed(change ? qs(**change) : QString());
                        }
                    });
}

} // namespace assay::ui::submission

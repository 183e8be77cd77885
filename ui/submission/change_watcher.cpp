// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/change_watcher.h"

#include "ui/widgets/strings.h"

namespace assay::ui::submissions {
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

void ChangeWatcher::watch(InspectionPtr inspection)
{
    m_listing.abandon();
    m_inspection = std::move(inspection);
    if (m_inspection) {
        m_pause.start(shortestPauseMs);
    } else {
        m_pause.stop();
    }
}

void ChangeWatcher::lookNow()
{
    if (!m_inspection || m_listing.running()) {
        return;
    }
    m_pause.stop();
    m_clock.start();
    m_listing.start([inspection = m_inspection](Progress& progress) { return findChange(*inspection, progress); },
                    [this](const Result<std::optional<std::string>>& change) {
                        if (change && !*change) {
                            m_pause.start(std::max<int>(shortestPauseMs, pausePerListing * m_clock.elapsed()));
                        } else {
                            m_inspection = nullptr;
                            emit changed(change ? qs(**change) : QString());
                        }
                    });
}

} // namespace assay::ui::submissions

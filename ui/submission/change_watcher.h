// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/shell/job.h"
#include "ui/submission/inspection.h"

#include <QElapsedTimer>
#include <QTimer>

namespace assay::ui::submissions {

/// Notices when the disk no longer equals an inspection. It lists the tree from time to time, because inotify has too
/// few watches for a large tree and sees nothing of what other machines write to a network folder.
class ChangeWatcher : public QObject {
    Q_OBJECT

public:
    ChangeWatcher();

    /// Watches until it has told of one change. Null stops it.
    void watch(InspectionPtr inspection);
    void lookNow();

signals:
    /// `path` is empty if the folder can no longer be listed.
    void changed(const QString& path);

private:
    InspectionPtr m_inspection;
    QTimer m_pause;
    QElapsedTimer m_clock;
    Job m_listing{Pool::Bulk};
};

} // namespace assay::ui::submissions

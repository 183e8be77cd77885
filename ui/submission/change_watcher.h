// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/shell/job.h"
#include "ui/submission/snapshot.h"

#include <QElapsedTimer>
#include <QTimer>

namespace assay::ui::submission {

/// Notices when the disk no longer equals a snapshot. It lists the tree from time to time, because inotify has too
/// few watches for a large tree and sees nothing of what other machines write to a network folder.
class ChangeWatcher : public QObject {
    Q_OBJECT

public:
    ChangeWatcher();

    /// Watches until it has told of one change. Null stops it.
    void watch(SnapshotPtr snapshot);
    void lookNow();

signals:
    /// `path` is empty if the folder can no longer be listed.
    void changed(const QString& path);

private:
    SnapshotPtr m_snapshot;
    QTimer m_pause;
    QElapsedTimer m_clock;
    Job m_listing{Pool::Bulk};
};

} // namespace assay::ui::submission

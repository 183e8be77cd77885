// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/preview/changes_model.h"
#include "ui/submission/snapshot.h"

#include <QWidget>

class QCheckBox;
class QTreeView;

namespace assay::ui::submission {

/// The tree before and after a plan.
class ChangesPane : public QWidget {
    Q_OBJECT

public:
    ChangesPane();

    void setPreview(PreviewPtr preview);
    /// Goes to the first result that an action changes, or else to its path.
    void reveal(const std::string& actionId, const std::string& path);

signals:
    /// The user has selected a result that this action changes.
    void chosen(const std::string& actionId);

private:
    void refill();

    PreviewPtr m_preview;
    ChangesModel* m_model;
    QTreeView* m_view;
    QCheckBox* m_changesOnly;
    bool m_revealing = false;
};

} // namespace assay::ui::submission

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/folded_model.h"
#include "ui/submission/wording.h"

namespace assay::ui::submission {

/// Findings, and whatever keeps them alive.
struct FindingList {
    std::shared_ptr<const void> owner;
    std::vector<const Finding*> findings;
    /// Places are shown relative to this.
    std::string base;
};

/// Findings, errors first. Repeats of a rule fold into one row, and so do, last of all, each submitter's leftovers.
class FindingsModel : public FoldedModel<Finding> {
    Q_OBJECT

public:
    enum Column { Message, Where, ColumnCount };

    using FoldedModel::FoldedModel;

    void show(const FindingList& list, const WordFilter& filter);
    /// The row of a finding, which may be that of an earlier check.
    QModelIndex indexOf(const Finding& finding) const;

    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    QString text(const QModelIndex& index) const;

    std::string m_base;
};

} // namespace assay::ui::submission

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/folded_model.h"
#include "ui/submission/snapshot.h"

namespace assay::ui::submission {

/// The actions of a plan, each with a checkbox. In a long plan, those of one kind fold into a row that ticks them all.
class ActionsModel : public FoldedModel<Action> {
    Q_OBJECT

public:
    enum Column { Title, Where, ColumnCount };

    using FoldedModel::FoldedModel;

    /// Null for no rows.
    void show(const PreviewPtr& preview, const WordFilter& filter);
    /// What names a row from one plan to the next.
    std::string keyOf(const QModelIndex& index) const;
    QModelIndex indexOf(const std::string& key) const;
    /// Whether a row folds a ticked action that costs a result.
    bool hidesLoss(const QModelIndex& index) const;

    int columnCount(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    void ticked(const std::vector<std::string>& actionIds, bool on);

private:
    QString text(const QModelIndex& index) const;
    Qt::CheckState checkState(const QModelIndex& index) const;

    /// Ticks that the plan on show does not know of yet.
    std::map<std::string, bool> m_pending;
};

} // namespace assay::ui::submission

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/study.h"
#include "ui/shell/job.h"
#include "ui/widgets/column_model.h"

#include <QWidget>

class QCheckBox;
class QTableView;

namespace assay::ui {
class FilterEdit;
}

namespace assay::ui::featuremaps {

/// The candidate's layers as partners to choose from, the likeliest first.
class PartnerList : public QWidget {
    Q_OBJECT
public:
    PartnerList();

    /// `layer` is one of the study's, or null.
    void offerFor(StudyPtr study, const compare::LayerResult* layer);
    /// Null if none is selected.
    const tensors::Layer* chosen() const;

signals:
    void choiceChanged();
    void activated();

private:
    struct Offer {
        const tensors::Layer* layer = nullptr;
        /// Whether another layer of the reference has it as its partner.
        bool taken = false;
        std::optional<double> likeness;
    };

    static ColumnModel<Offer>::Columns columnsOf(bool withLikeness);
    void list(const compare::LayerResult* layer, const std::vector<std::optional<double>>& likenesses);
    void refilter();

    StudyPtr m_study;
    ColumnModel<Offer>* m_model;
    QTableView* m_view;
    FilterEdit* m_filter;
    QCheckBox* m_leftOver;
    Job m_job{Pool::Interactive};
};

} // namespace assay::ui::featuremaps

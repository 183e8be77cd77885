// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/coverage/model_set.h"

#include <QWidget>

class QLabel;
class QTableView;

namespace assay::ui::coverage {

class PairModel;

/// Draws which pairs of operators are covered, with a key, and says in words what the current cell means.
class PairMatrix : public QWidget {
    Q_OBJECT

public:
    PairMatrix();

    void setSets(const ShownSets& sets);
    void select(Operator producer, Operator consumer);

private:
    void describeCurrent();

    PairModel* m_model;
    QTableView* m_view;
    QWidget* m_key;
    QLabel* m_caption;
};

} // namespace assay::ui::coverage

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/coverage/model_set.h"

#include <QTreeWidget>

/// The two lists of what the figures leave out.
namespace assay::ui::coverage {

/// The operators and pairs that no set has, and those that only one of two has.
class UncoveredList : public QTreeWidget {
    Q_OBJECT

public:
    UncoveredList();

    void setSets(const ShownSets& sets);

signals:
    void pairChosen(assay::coverage::Operator producer, assay::coverage::Operator consumer);
};

/// The nodes that were not counted, by reason, and the files that were skipped.
class UncountedList : public QTreeWidget {
    Q_OBJECT

public:
    UncountedList();

    void setSets(const ShownSets& sets);
};

} // namespace assay::ui::coverage

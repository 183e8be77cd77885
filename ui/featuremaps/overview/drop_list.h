// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/document.h"
#include "ui/widgets/theme.h"

#include <QTreeWidget>

namespace assay::ui::featuremaps {

/// The places worth a look: the first Inf and NaN, the suspects, and the other largest drops. Choosing one goes there.
class DropList : public QTreeWidget {
    Q_OBJECT
public:
    explicit DropList(Document& document);

private:
    void refresh();
    void addPlace(const compare::Drop& drop, Status status, const QString& figure, const QString& explanation);
    void showSelection();
    void goTo(int row);

    Document& m_document;
    std::vector<compare::Drop> m_places;
    bool m_following = false;
};

} // namespace assay::ui::featuremaps

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/document.h"

#include <QWidget>

namespace assay::ui {
class Workspace;
}

namespace assay::ui::featuremaps {

/// Shows how layers were paired, and lets the user change pairs, layouts, scales, the order and the channel axis.
class PairingPane : public QWidget {
    Q_OBJECT
public:
    PairingPane(Workspace& workspace, Document& document);

signals:
    void failed(const assay::Error& error);

private:
    template <typename Value>
    QWidget* makeOption(const QString& name, const QString& toolTip, Value compare::Options::* field,
                        const QStringList& texts, const std::vector<Value>& values);
    void loadMap();
    void loadScales();

    Document& m_document;
};

} // namespace assay::ui::featuremaps

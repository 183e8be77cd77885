// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QFrame>

#include <vector>

class QLabel;

namespace assay::ui {

/// The bar above a workspace's results: what is open, the verdict in a few chips, and the commands.
class Headline : public QFrame {
    Q_OBJECT

public:
    struct Figure {
        Status status;
        QString text;
    };

    Headline();

    /// `detail` stands below the title, in grey.
    void setTitle(const QString& title, const QString& detail = {});
    void setFigures(const std::vector<Figure>& figures);
    /// Each goes to the right of those before it.
    void addButton(QAction* action, ButtonStyle style = ButtonStyle::Flat);
    void addControl(QWidget* control);
    /// One of the icons at the far right that every workspace has.
    void addCommonButton(QAction* action);

private:
    QLabel* m_title;
    QLabel* m_detail;
    QHBoxLayout* m_figures;
    QHBoxLayout* m_controls;
    QHBoxLayout* m_common;
};

} // namespace assay::ui

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/layer/colouring.h"

#include <QWidget>

class QBoxLayout;
class QMenu;

namespace assay::ui::featuremaps {

class AxisBar;
class Readout;
class Stage;
class StatisticsPanel;

/// Everything about the selected layer, and the commands and keys for it.
class LayerView : public QWidget {
    Q_OBJECT

public:
    LayerView(LayerInspection& inspection, Colouring& colouring);

    /// Makes the keys that other controls need for themselves, such as Left and Right, work in `widget` too.
    void lendKeys(QWidget* widget);
    void savePicture();

signals:
    void layerStepped(int direction);
    void enlarged(bool enlarged);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Where room is short, the axes and the readout each get a row of the whole width.
    void arrange();
    QWidget* makeModeButtons();
    QAction* makeViewMenu();
    void addZoomCommands(QMenu* menu);
    void addPaneCommands(QMenu* menu);
    void addColourCommands(QMenu* menu);
    void addMovingKeys();
    /// A command whose key works only in the values and in widgets that borrow the keys.
    QAction* addLocalCommand(const QString& text, std::string_view key, std::function<void()> triggered);
    void stepChannel(int direction);
    void movePick(int down, int right);

    LayerInspection& m_inspection;
    Colouring& m_colouring;
    Stage* m_stage;
    StatisticsPanel* m_statistics;
    Readout* m_readout;
    AxisBar* m_axes;
    QList<QAction*> m_localCommands;
    QBoxLayout* m_values;
    QBoxLayout* m_tools;
    QBoxLayout* m_layout;
};

} // namespace assay::ui::featuremaps

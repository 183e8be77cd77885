// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/layer/colouring.h"

#include <QWidget>

class QMenu;

namespace assay::ui::featuremaps {

class Stage;
class StatisticsPanel;

/// Everything about the selected layer, and the commands and keys for it.
class LayerView : public QWidget {
    Q_OBJECT

public:
    LayerView(Inspection& inspection, Colouring& colouring);

    /// Makes the keys that other controls need for themselves, such as Left and Right, work in `widget` too.
    void lendKeys(QWidget* widget);
    void savePicture();

signals:
    void layerStepped(int direction);
    void enlarged(bool enlarged);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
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

    Inspection& m_inspection;
    Colouring& m_colouring;
    Stage* m_stage;
    StatisticsPanel* m_statistics;
    QList<QAction*> m_localCommands;
};

} // namespace assay::ui::featuremaps

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/document.h"

#include <QStackedWidget>

class QTabBar;

namespace assay::ui::featuremaps {

/// A further view of a comparison. It has a tab only while it applies.
struct PageKind {
    QString title;
    QString toolTip;
    std::function<bool(const Study&)> applies;
    /// Called when the tab is first chosen, so the page starts from the document as it is then. The page lives on, and
    /// hears of every later study: null ones too, and those to which it does not apply.
    std::function<QWidget*(Document&)> make;
    /// Whether the table of layers stays on its left.
    bool besideTable = false;
};

/// The view of the selected layer, and the pages that can take its place.
class Pages : public QStackedWidget {
    Q_OBJECT
public:
    Pages(Document& document, QWidget* layerView);

    void add(PageKind kind);
    /// Hidden while only the layer's view applies.
    QWidget* tabs() const;
    void showLayerView();
    bool showsLayerView() const { return currentIndex() == 0; }
    bool wantsTable() const;

    /// A page that is out of sight must not enlarge the window.
    QSize minimumSizeHint() const override { return currentWidget()->minimumSizeHint(); }
    bool hasHeightForWidth() const override { return false; }

private:
    struct Page {
        PageKind kind;
        QWidget* widget = nullptr;
    };

    void turnTo(int tab);
    void showTabs();

    Document& m_document;
    QTabBar* m_tabs;
    /// One for each tab.
    std::vector<Page> m_pages;
};

} // namespace assay::ui::featuremaps

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/pages.h"

#include "ui/widgets/controls.h"

#include <QTabBar>

namespace assay::ui::featuremaps {

Pages::Pages(Document& document, QWidget* layerView) : m_document(document), m_tabs(new QTabBar)
{
    m_tabs->setAccessibleName(tr("Pages"));
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    add({.title = tr("Layers"),
         .toolTip = tr("The plot of all layers, and the values of one"),
         .applies = [](const Study&) { return true; },
         .make = [layerView](Document&) { return layerView; },
         .besideTable = true});
    turnTo(0);
    addCommand(m_tabs, tr("Next page"), {}, "P", [this] {
        int tab = m_tabs->currentIndex();
        do {
            tab = (tab + 1) % m_tabs->count();
        } while (!m_tabs->isTabVisible(tab));
        m_tabs->setCurrentIndex(tab);
        currentWidget()->setFocus();
    });
    connect(m_tabs, &QTabBar::currentChanged, this, &Pages::turnTo);
    connect(&document, &Document::studyChanged, this, &Pages::showTabs);
}

void Pages::add(PageKind kind)
{
    const int tab = m_tabs->addTab(kind.title);
    m_tabs->setTabToolTip(tab, tr("%1 (P for the next page)").arg(kind.toolTip));
    m_pages.push_back({std::move(kind)});
    showTabs();
}

QWidget* Pages::tabs() const
{
    return m_tabs;
}

void Pages::showLayerView()
{
    m_tabs->setCurrentIndex(0);
}

bool Pages::wantsTable() const
{
    return m_pages[m_tabs->currentIndex()].kind.besideTable;
}

void Pages::turnTo(int tab)
{
    Page& page = m_pages[tab];
    if (!page.widget) {
        page.widget = page.kind.make(m_document);
        addWidget(page.widget);
    }
    setCurrentWidget(page.widget);
    updateGeometry();
}

void Pages::showTabs()
{
    bool any = false;
    for (int tab = 1; tab < m_tabs->count(); ++tab) {
        const bool applies = m_document.study() && m_pages[tab].kind.applies(*m_document.study());
        if (!applies && tab == m_tabs->currentIndex()) {
            showLayerView();
        }
        // Qt forgets to lay the tabs out anew if the last call changes nothing.
        if (applies != m_tabs->isTabVisible(tab)) {
            m_tabs->setTabVisible(tab, applies);
        }
        any = any || applies;
    }
    m_tabs->setVisible(any);
}

} // namespace assay::ui::featuremaps

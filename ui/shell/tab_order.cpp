// SPDX-License-Identifier: GPL-3.0-only
#include "ui/shell/tab_order.h"

#include <algorithm>

namespace assay::ui {
namespace {

bool readsBefore(const QWidget* first, const QWidget* second)
{
    const QRect a = first->geometry();
    const QRect b = second->geometry();
    const bool sideBySide = a.top() <= b.bottom() && b.top() <= a.bottom();
    return sideBySide ? a.left() < b.left() : a.top() < b.top();
}

/// Hidden widgets are listed too, since one may have the focus as it goes.
void listInReadingOrder(QWidget* widget, QWidgetList& all)
{
    all.append(widget);
    // The order is not transitive enough for a sort.
    QWidgetList children;
    QWidgetList hidden;
    for (QWidget* child : widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (child->isWindow()) {
            continue;
        }
        if (child->isHidden()) {
            hidden.append(child);
        } else {
            children.insert(
                std::ranges::find_if(children, [&](const QWidget* other) { return readsBefore(child, other); }), child);
        }
    }
    for (QWidget* child : hidden + children) {
        listInReadingOrder(child, all);
    }
}

} // namespace

bool focusNextStop(QWidget& window, bool forward)
{
    QWidgetList all;
    listInReadingOrder(&window, all);
    const qsizetype start = std::max<qsizetype>(all.indexOf(window.focusWidget()), 0);
    for (qsizetype step = 1; step < all.size(); ++step) {
        QWidget* widget = all[(start + (forward ? step : all.size() - step)) % all.size()];
        if ((widget->focusPolicy() & Qt::TabFocus) != 0 && widget->focusProxy() == nullptr &&
            widget->isVisibleTo(&window) && widget->isEnabled()) {
            window.setAttribute(Qt::WA_KeyboardFocusChange);
            widget->setFocus(forward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
            return true;
        }
    }
    return false;
}

} // namespace assay::ui

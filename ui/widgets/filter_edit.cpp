// SPDX-License-Identifier: GPL-3.0-only
#include "ui/widgets/filter_edit.h"

#include "ui/widgets/icons.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QKeyEvent>

namespace assay::ui {

FilterEdit::FilterEdit(const QString& placeholder, QAbstractItemView* view) : m_view(view)
{
    setPlaceholderText(placeholder);
    setAccessibleName(placeholder);
    setToolTip(tr("%1 (Ctrl+F). Escape clears it.").arg(placeholder));
    setClearButtonEnabled(true);
    addAction(icon("search", Colour::Muted), LeadingPosition);
    m_pause.setSingleShot(true);
    m_pause.setInterval(150);
    connect(&m_pause, &QTimer::timeout, this, &FilterEdit::flush);
    connect(this, &QLineEdit::textChanged, this, [this](const QString& text) {
        if (text.isEmpty()) {
            flush();
        } else {
            m_pause.start();
        }
    });
}

void FilterEdit::flush()
{
    m_pause.stop();
    if (text() != m_told) {
        m_told = text();
        emit filterChanged(m_told);
    }
}

bool FilterEdit::event(QEvent* event)
{
    // While there is text to clear, Escape is ours and not the page's.
    if (event->type() == QEvent::ShortcutOverride && !text().isEmpty() &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        event->accept();
        return true;
    }
    return QLineEdit::event(event);
}

void FilterEdit::keyPressEvent(QKeyEvent* event)
{
    constexpr std::array listKeys{Qt::Key_Up,       Qt::Key_Down,   Qt::Key_PageUp,
                                  Qt::Key_PageDown, Qt::Key_Return, Qt::Key_Enter};
    if (event->key() == Qt::Key_Escape && !text().isEmpty()) {
        clear();
    } else if (m_view && std::ranges::find(listKeys, event->key()) != listKeys.end()) {
        flush();
        QApplication::sendEvent(m_view, event);
        event->accept();
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

} // namespace assay::ui

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QLineEdit>
#include <QTimer>

class QAbstractItemView;

namespace assay::ui {

/// The filter above a list. It waits for a pause in typing, Escape clears it, and the arrow keys and Enter still drive
/// the list. Ctrl+F in a workspace goes to the one nearest the focus.
class FilterEdit : public QLineEdit {
    Q_OBJECT

public:
    /// `view` may be null.
    FilterEdit(const QString& placeholder, QAbstractItemView* view);

    /// Tells of what has been typed now, without waiting for the pause.
    void flush();

signals:
    void filterChanged(const QString& text);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QAbstractItemView* m_view;
    QTimer m_pause;
    QString m_told;
};

} // namespace assay::ui

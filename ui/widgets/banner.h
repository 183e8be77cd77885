// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/widgets/theme.h"

#include <QWidget>

#include <functional>
#include <vector>

class QHBoxLayout;
class QLabel;

namespace assay::ui {

class IconLabel;

/// A message above the content that it concerns, with buttons for what to do next. Hidden until it has something to
/// say.
class Banner : public QWidget {
    Q_OBJECT

public:
    struct Offer {
        QString text;
        std::function<void()> accept;
    };

    Banner();

    void showMessage(Status status, const QString& text, std::vector<Offer> offers = {});
    void clear();
    QString text() const;
    Status status() const { return m_status; }

signals:
    void dismissed();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Status m_status = Status::Info;
    IconLabel* m_icon;
    QLabel* m_text;
    QHBoxLayout* m_offers;
};

} // namespace assay::ui

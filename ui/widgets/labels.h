// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/widgets/theme.h"

#include <QIcon>
#include <QLabel>

namespace assay::ui {

enum class TextStyle { Body, Muted, Heading, Title };

/// A label that never takes its text for markup.
QLabel* plainLabel(const QString& text = {}, TextStyle style = TextStyle::Body);
/// As plainLabel, but it wraps, and its text can be selected.
QLabel* paragraphLabel(const QString& text = {}, TextStyle style = TextStyle::Body);

/// One line of plain text that gives way when room is short, and then shows in full as a tooltip.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(TextStyle style = TextStyle::Body, Qt::TextElideMode mode = Qt::ElideRight);

    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Qt::TextElideMode m_mode;
};

/// Shows an icon at a fixed size.
class IconLabel : public QWidget {
public:
    explicit IconLabel(QIcon icon = {}, int side = 16);

    void setIcon(const QIcon& icon);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QIcon m_icon;
};

/// A few words on a tinted pill with the icon of their status: "3 invalid".
class Chip : public QLabel {
public:
    explicit Chip(Status status = Status::Neutral, const QString& text = {});

    void set(Status status, const QString& text);
    Status status() const { return m_status; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Status m_status;
};

} // namespace assay::ui

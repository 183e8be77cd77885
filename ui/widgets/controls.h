// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>

#include <functional>
#include <initializer_list>

class QAction;
class QSplitter;

namespace assay::ui {

enum class ButtonStyle {
    Plain,
    Primary, ///< The one thing that a page is for.
    Flat,
    IconOnly,
};

QPushButton* button(const QString& text, const QString& toolTip, std::function<void()> clicked,
                    ButtonStyle style = ButtonStyle::Plain);
/// A button that follows an action: its text, icon, tooltip with key, menu, and whether it is enabled, visible or on.
QPushButton* actionButton(QAction* action, ButtonStyle style = ButtonStyle::Plain);

/// As wide as its longest choice.
QComboBox* choiceBox(const QString& name, const QString& toolTip, const QStringList& choices = {});
/// As wide as the room that it is given, for choices as long as paths.
QComboBox* stretchingChoiceBox(const QString& name, const QString& toolTip);

/// An action of `owner`, whose key works while `owner` is visible, and is listed on "?". `iconName` and `key` may be
/// empty; `key` is written as "Ctrl+E".
QAction* addCommand(QWidget* owner, const QString& text, std::string_view iconName, std::string_view key,
                    std::function<void()> triggered);

/// Layouts with our spacing and no margins. A null widget is a stretch.
QHBoxLayout* row(std::initializer_list<QWidget*> widgets = {});
QVBoxLayout* column(std::initializer_list<QWidget*> widgets = {});
QWidget* widgetOf(QLayout* layout);

/// Panes that share their room by `weights`. The window remembers the position under `name`.
QSplitter* splitter(const QString& name, Qt::Orientation orientation, std::initializer_list<QWidget*> panes,
                    std::initializer_list<int> weights);

} // namespace assay::ui

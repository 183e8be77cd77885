// SPDX-License-Identifier: GPL-3.0-only
#include "ui/widgets/controls.h"

#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"

#include <QAction>
#include <QMenu>
#include <QSplitter>

namespace assay::ui {
namespace {

QPushButton* styledButton(ButtonStyle style)
{
    auto* made = new QPushButton;
    made->setProperty("primary", style == ButtonStyle::Primary);
    made->setFlat(style == ButtonStyle::Flat || style == ButtonStyle::IconOnly);
    made->setFocusPolicy(Qt::TabFocus);
    made->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    return made;
}

void followAction(QPushButton& follower, const QAction& action, ButtonStyle style)
{
    const bool hasIcon = style != ButtonStyle::Primary && !action.icon().isNull();
    if (style != ButtonStyle::IconOnly) {
        // Qt leaves almost no gap between a button's icon and its text.
        follower.setText(hasIcon ? u' ' + action.text() : action.text());
    }
    follower.setIcon(hasIcon ? action.icon() : QIcon());
    follower.setAccessibleName(action.iconText().remove(u'…'));
    const QString key = action.shortcut().toString(QKeySequence::NativeText);
    follower.setToolTip(plainToolTip(key.isEmpty() ? action.toolTip() : qs("%1 (%2)").arg(action.toolTip(), key)));
    follower.setEnabled(action.isEnabled());
    follower.setCheckable(action.isCheckable());
    follower.setChecked(action.isChecked());
    follower.setMenu(action.menu());
    // Showing a button that has no parent yet would open it as a window.
    if (!action.isVisible() || follower.parentWidget()) {
        follower.setVisible(action.isVisible());
    }
}

template <typename Layout>
Layout* filledLayout(std::initializer_list<QWidget*> widgets)
{
    auto* layout = new Layout;
    layout->setContentsMargins({});
    layout->setSpacing(gap::small + 2);
    for (QWidget* widget : widgets) {
        if (widget) {
            layout->addWidget(widget);
        } else {
            layout->addStretch(1);
        }
    }
    return layout;
}

} // namespace

QPushButton* button(const QString& text, const QString& toolTip, std::function<void()> clicked, ButtonStyle style)
{
    QPushButton* made = styledButton(style);
    made->setText(text);
    made->setToolTip(plainToolTip(toolTip));
    QObject::connect(made, &QPushButton::clicked, made, std::move(clicked));
    return made;
}

QPushButton* actionButton(QAction* action, ButtonStyle style)
{
    QPushButton* made = styledButton(style);
    followAction(*made, *action, style);
    QObject::connect(action, &QAction::changed, made, [=] { followAction(*made, *action, style); });
    QObject::connect(made, &QPushButton::clicked, action, &QAction::trigger);
    return made;
}

QComboBox* choiceBox(const QString& name, const QString& toolTip, const QStringList& choices)
{
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->setToolTip(plainToolTip(toolTip));
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->addItems(choices);
    return box;
}

QComboBox* stretchingChoiceBox(const QString& name, const QString& toolTip)
{
    QComboBox* box = choiceBox(name, toolTip);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    return box;
}

QAction* addCommand(QWidget* owner, const QString& text, std::string_view iconName, std::string_view key,
                    std::function<void()> triggered)
{
    auto* action = new QAction(iconName.empty() ? QIcon() : icon(iconName), text, owner);
    action->setShortcut(QKeySequence(qs(key)));
    if (triggered) {
        QObject::connect(action, &QAction::triggered, owner, std::move(triggered));
    }
    owner->addAction(action);
    return action;
}

QHBoxLayout* row(std::initializer_list<QWidget*> widgets)
{
    return filledLayout<QHBoxLayout>(widgets);
}

QVBoxLayout* column(std::initializer_list<QWidget*> widgets)
{
    return filledLayout<QVBoxLayout>(widgets);
}

QWidget* widgetOf(QLayout* layout)
{
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QSplitter* splitter(const QString& name, Qt::Orientation orientation, std::initializer_list<QWidget*> panes,
                    std::initializer_list<int> weights)
{
    auto* made = new QSplitter(orientation);
    made->setObjectName(name);
    made->setChildrenCollapsible(false);
    for (QWidget* pane : panes) {
        made->addWidget(pane);
    }
    // Sizes far above the room that there is are scaled down in proportion.
    QList<int> sizes;
    for (const int weight : weights) {
        sizes.append(weight * 1000);
    }
    made->setSizes(sizes);
    return made;
}

} // namespace assay::ui

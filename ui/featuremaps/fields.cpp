// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/fields.h"

#include "core/base/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/strings.h"

#include <QActionGroup>
#include <QLineEdit>

#include <cfloat>
#include <cmath>

namespace assay::ui::featuremaps {
namespace {

double nextRoundNumber(double value, bool up)
{
    constexpr double least = 0.001;
    if (value <= 0 || (!up && value <= least)) {
        return up ? least : 0;
    }
    const double power = std::pow(10, std::floor(std::log10(value)));
    double below = 0;
    for (const double factor : {0.5, 1.0, 2.0, 5.0, 10.0, 20.0}) {
        const double round = factor * power;
        if (round > value * 1.000001) {
            return up ? round : below;
        }
        below = round < value * 0.999999 ? round : below;
    }
    return value;
}

} // namespace

NumberBox::NumberBox(const QString& name, const QString& toolTip, int characters) : m_characters(characters)
{
    setAccessibleName(name);
    setToolTip(plainToolTip(toolTip));
    setDecimals(DBL_MAX_10_EXP);
    setRange(-DBL_MAX, DBL_MAX);
    setKeyboardTracking(false);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void NumberBox::showValue(double value, int digits)
{
    const QSignalBlocker quiet(this);
    setValue(QString::number(value, 'g', digits).toDouble());
}

void NumberBox::stepBy(int steps)
{
    interpretText();
    setValue(textFromValue(nextRoundNumber(value(), steps > 0)).toDouble());
}

QSize NumberBox::sizeHint() const
{
    const int room = buttonSymbols() == NoButtons ? 20 : 38;
    return {fontMetrics().horizontalAdvance(u'0') * m_characters + room, QDoubleSpinBox::sizeHint().height()};
}

QString NumberBox::textFromValue(double value) const
{
    return QString::number(value, 'g', QLocale::FloatingPointShortest);
}

double NumberBox::valueFromText(const QString& text) const
{
    return parse(text).value_or(value());
}

QValidator::State NumberBox::validate(QString& text, int& /*position*/) const
{
    return parse(text) ? QValidator::Acceptable : QValidator::Intermediate;
}

std::optional<double> NumberBox::parse(QString text) const
{
    const std::optional<double> number = parseNumber(text.remove(suffix().trimmed()).replace(u',', u'.').toStdString());
    return number && *number >= minimum() && *number <= maximum() ? number : std::nullopt;
}

QAction* addChoice(QActionGroup* group, QAction* action, bool chosen)
{
    action->setCheckable(true);
    action->setChecked(chosen);
    return group->addAction(action);
}

void chooseNext(const QActionGroup& group)
{
    QList<QAction*> actions = group.actions();
    actions.removeIf([](const QAction* action) { return !action->isEnabled(); });
    actions[(actions.indexOf(group.checkedAction()) + 1) % actions.size()]->trigger();
}

QWidget* choiceButtons(const QActionGroup& group)
{
    QHBoxLayout* buttons = row();
    buttons->setSpacing(0);
    for (QAction* action : group.actions()) {
        QPushButton* made = actionButton(action, ButtonStyle::Flat);
        // A click on the chosen one leaves its action as it is, so the button would not hear of it.
        QObject::connect(made, &QPushButton::clicked, made, [made] { made->setChecked(true); });
        buttons->addWidget(made);
    }
    QWidget* widget = widgetOf(buttons);
    widget->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    return widget;
}

} // namespace assay::ui::featuremaps

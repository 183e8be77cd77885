// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QDoubleSpinBox>

class QActionGroup;

/// Small input controls that several of the workspace's panes use.
namespace assay::ui::featuremaps {

/// A number of any size, with a point or a comma and with or without an exponent. It tells of a typed value on Enter or
/// on leaving. Its arrows step through 1, 2, 5, 10 and so on.
class NumberBox : public QDoubleSpinBox {
public:
    NumberBox(const QString& name, const QString& toolTip, int characters);

    /// Without emitting valueChanged().
    void showValue(double value, int digits = 9);

    void stepBy(int steps) override;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    QString textFromValue(double value) const override;
    double valueFromText(const QString& text) const override;
    QValidator::State validate(QString& text, int& position) const override;

private:
    std::optional<double> parse(QString text) const;

    int m_characters;
};

/// Makes `action` one of a group's exclusive choices.
QAction* addChoice(QActionGroup* group, QAction* action, bool chosen);
/// Goes round those that are offered.
void chooseNext(const QActionGroup& group);
/// A row of flat buttons, one for each choice.
QWidget* choiceButtons(const QActionGroup& group);

} // namespace assay::ui::featuremaps

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/preview/fix_options_menu.h"

#include "ui/submission/document.h"
#include "ui/widgets/strings.h"

#include <QActionGroup>

namespace assay::ui::submission {

FixOptionsMenu::FixOptionsMenu(SubmissionDocument& document, QWidget* parent) : QMenu(parent)
{
    setToolTipsVisible(true);
    const auto addChoice = [&](const QString& text, const QString& flag, auto isOn, auto turn) {
        QAction* choice = addAction(text);
        choice->setToolTip(flag);
        choice->setCheckable(true);
        connect(&document, &SubmissionDocument::previewChanged, choice,
                [&document, choice, isOn] { choice->setChecked(isOn(document.fixOptions())); });
        connect(choice, &QAction::triggered, &document, [&document, turn](bool on) {
            FixOptions options = document.fixOptions();
            turn(options, on);
            document.setFixOptions(std::move(options));
        });
        return choice;
    };
    for (const auto& option : fixSwitches()) {
        addChoice(
            plainCaption(qs(option.label)), qs(option.flag),
            [member = option.member](const FixOptions& options) { return options.*member; },
            [member = option.member](FixOptions& options, bool on) { options.*member = on; });
    }
    addSeparator();
    auto* layouts = new QActionGroup(this);
    for (const std::optional<Layout> layout : {std::optional<Layout>(), {Layout::Split}, {Layout::Merged}}) {
        layouts->addAction(addChoice(
            tr("Use the %1 layout").arg(layout ? qs(nameOf(*layout)) : tr("round's")), qs("--layout"),
            [layout](const FixOptions& options) { return options.layout == layout; },
            [layout](FixOptions& options, bool) { options.layout = layout; }));
    }
    addSeparator();
    addAction(tr("Reset the options and ticks"), &document, [&document] { document.setFixOptions({}); });
}

} // namespace assay::ui::submission

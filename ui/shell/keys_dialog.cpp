// SPDX-License-Identifier: GPL-3.0-only
#include "ui/shell/keys_dialog.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"

#include <QGridLayout>

namespace assay::ui {
namespace {

QLayout* keyTable(const QString& title, const std::vector<Workspace::Key>& keys)
{
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(gap::medium);
    grid->setVerticalSpacing(4);
    grid->addWidget(plainLabel(title, TextStyle::Heading), 0, 0, 1, 2);
    constexpr int mostLines = 24;
    const int columns = (int(keys.size()) + mostLines - 1) / mostLines;
    const int lines = columns > 0 ? (int(keys.size()) + columns - 1) / columns : 0;
    for (int place = 0; const Workspace::Key& key : keys) {
        const int line = 1 + place % lines;
        const int first = 2 * (place++ / lines);
        QLabel* cap = plainLabel(key.keys);
        cap->setObjectName("card");
        grid->addWidget(cap, line, first, Qt::AlignLeft);
        grid->addWidget(plainLabel(key.meaning), line, first + 1);
    }
    grid->setRowStretch(lines + 1, 1);
    return grid;
}

} // namespace

KeysDialog::KeysDialog(const Workspace& workspace, const std::vector<Workspace::Key>& everywhere, QWidget* parent)
    : QDialog(parent)
{
    setWindowTitle(tr("Keys"));
    QHBoxLayout* tables = row();
    tables->setSpacing(2 * gap::large);
    tables->addLayout(keyTable(workspace.info().title, workspace.keys()));
    tables->addLayout(keyTable(tr("Everywhere"), everywhere));
    QVBoxLayout* layout = column();
    layout->setContentsMargins(24, 20, 24, gap::large);
    layout->addLayout(tables);
    layout->addLayout(row({nullptr, button(tr("Close"), tr("Close this list (Esc)"), [this] { accept(); })}));
    setLayout(layout);
}

} // namespace assay::ui

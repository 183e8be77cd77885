// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/shell/workspace.h"

#include <QDialog>

namespace assay::ui {

/// Lists the keys of one workspace beside those that work everywhere.
class KeysDialog : public QDialog {
    Q_OBJECT

public:
    KeysDialog(const Workspace& workspace, const std::vector<Workspace::Key>& everywhere, QWidget* parent);
};

} // namespace assay::ui

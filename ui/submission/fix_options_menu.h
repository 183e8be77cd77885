// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QMenu>

namespace assay::ui::submissions {

class Document;

/// The options of a plan: all that `assay-cli fix` takes. Each plans again at once.
class FixOptionsMenu : public QMenu {
    Q_OBJECT

public:
    FixOptionsMenu(Document& document, QWidget* parent);
};

} // namespace assay::ui::submissions

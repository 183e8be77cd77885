// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QMenu>

namespace assay::ui::submission {

class SubmissionDocument;

/// The options of a plan: all that `assay-cli fix` takes. Each plans again at once.
class FixOptionsMenu : public QMenu {
    Q_OBJECT

public:
    FixOptionsMenu(SubmissionDocument& document, QWidget* parent);
};

} // namespace assay::ui::submission

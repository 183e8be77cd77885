// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/paperwork/form.h"

#include "ui/submission/wording.h"
#include <functional>

class QAbstractItemView;

namespace assay::ui::submission {

class SubmissionDocument;

/// What a row stands for: a file or a folder of the tree, which may be absent, and the form that edits it.
struct RowTarget {
    std::string path;
    std::optional<FormPlace> form;
};

/// For a folder of the tree. A system and a result have a form.
RowTarget rowTargetOf(const std::string& folder);
RowTarget rowTargetOf(const SubmissionDocument& document, const Finding& finding);

/// Gives the rows of a view a menu, by a right click or the menu key. `current` tells what its current row stands for.
void addRowMenu(QAbstractItemView* view, const SubmissionDocument& document,
                std::function<std::optional<RowTarget>()> current);

} // namespace assay::ui::submission

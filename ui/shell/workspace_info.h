// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QString>

namespace assay::ui {

/// How a workspace presents itself on the rail and on its start page.
struct WorkspaceInfo {
    QString id;       ///< For --workspace, the settings and the icon: "submission".
    QString title;    ///< "Submission"
    QString purpose;  ///< One sentence: the question that it answers.
    QString openText; ///< "Open a folder…"
    QString dropText; ///< "Drop a submission folder here"
    QString accepts;  ///< A line on what can be opened.
};

} // namespace assay::ui

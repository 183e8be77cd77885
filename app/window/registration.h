// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QStringList>

#include <vector>

namespace assay::ui {
class Workspace;
}

namespace assay::window {

/// The arguments of `assay`.
struct Launch {
    QStringList paths; ///< main() opens these in the workspace that --workspace names, or else in Submission.
    QString reference;
    QString candidate;
    bool example = false; ///< main() opens each workspace's example when that workspace first comes to the front.
    QString workspace;
    QString theme;
};

/// Each *_workspace.cpp has one of these at namespace scope. The rail lists the workspaces by rising `place`.
/// `create` may open what the arguments name; a workspace that does so comes to the front.
struct Registration {
    using Create = ui::Workspace* (*)(const Launch& launch);

    Registration(int place, Create create);
};

std::vector<ui::Workspace*> createWorkspaces(const Launch& launch);

} // namespace assay::window

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/report_target.h"
#include "core/compare/comparison.h"

#include <QStringList>

#include <functional>

/// How dumps reach the workspace. Files are one source; a tool that builds its own dumps supplies another.
namespace assay::ui::featuremaps {

/// Something that a source knows of each layer besides its values, such as a number of bits.
struct FactKind {
    QString title;
    QString toolTip;
};

struct Fact {
    QString text; ///< Empty if the layer has no such fact.
    double sortValue = 0;
};

struct Opened {
    compare::Inputs inputs;
    /// For the headline. By default, the dumps' names and formats.
    QString title;
    QString detail;
    /// Each is a column of the table, and a phrase above the selected layer.
    std::vector<FactKind> factKinds;
    /// By a layer's name in the reference: one for each kind.
    std::map<std::string, std::vector<Fact>> facts;
    /// May be empty. Runs on the window's thread just before these dumps appear.
    std::function<void()> shown;
    /// From a source that compares as it opens. It serves until the user changes a setting.
    std::optional<compare::Comparison> compared;
};

struct Source {
    /// For the loading page.
    QString name;
    /// What the recent items remember, if anything: paths that the workspace's open() takes.
    QStringList paths;
    /// Runs on another thread, and again on each Reload.
    std::function<Result<Opened>(Progress&)> open;
    /// May be empty. Runs on the window's thread after a failure has been shown, to ask the user for what is lacking.
    std::function<void()> failed;
    /// What no export may replace.
    ReportSources spared;
};

} // namespace assay::ui::featuremaps

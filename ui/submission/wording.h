// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/report.h"
#include "ui/widgets/theme.h"

#include <QString>

/// The Submission workspace.
namespace assay::ui::submission {

using namespace assay::submission;

/// Empty for no value.
QString numberText(std::optional<double> value, std::string_view unit = {});
/// "+0.23%". A margin is never rounded to zero, since its sign is the verdict.
QString marginText(std::optional<double> percent);
/// A path without the parts that `base` already says, and without its "results".
std::string shortPath(std::string_view path, std::string_view base = {});

/// "8 × Name", or nothing for a system without any.
std::string acceleratorsOf(const ResultRecord& result);

/// The title of an action, which says if the plan only offers it.
QString actionTitle(const QString& title, bool offered);

Status statusOf(ResultState state);
Status statusOf(const Finding& finding);

/// What was typed into a filter: words that must all occur, in any order and any case.
class WordFilter {
public:
    explicit WordFilter(const QString& typed = {});

    bool isEmpty() const { return m_words.empty(); }
    /// Takes text that has been through searchable().
    bool matches(std::string_view text) const;

private:
    std::vector<std::string> m_words;
};

std::string searchable(std::string_view text);

} // namespace assay::ui::submission

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/fix/plan.h"
#include "ui/submission/wording.h"

#include <array>
#include <unordered_map>

namespace assay::ui::submission {

/// A lone report is the side Before.
enum class Side { Before, After };

/// What one report says of a row and of all beneath it.
struct RowState {
    bool present = false;
    Status status = Status::Good;
    const ResultRecord* result = nullptr;
    int results = 0;
    int invalid = 0;
    std::array<int, allStates.size()> byState{};
    ResultState worst = ResultState::Valid; ///< Of its results and its errors.
    int errors = 0;
    int warnings = 0;

    int valid() const { return results - invalid; }
    int count(ResultState state) const { return byState.at(static_cast<std::size_t>(state)); }
    /// "failed", "valid, 2 warnings", "1 failed, 2 incomplete"
    QString summary() const;
};

/// The root, a division, a submitter, a system, a model or a result.
struct OutlineRow {
    std::string path;
    QString name;
    int depth = 0;
    int parent = -1;
    std::vector<int> children;
    std::string searchText;
    std::array<RowState, 2> states;
    const ResultChange* change = nullptr;
    /// The plan changes its verdict or, for a result, anything in its model.
    bool affected = false;

    const RowState& state(Side side = Side::Before) const { return states.at(static_cast<std::size_t>(side)); }
};

/// The rows of the tree of a report, or of the two reports of a plan together. It points into them.
class Outline {
public:
    static constexpr int root = 0;

    Outline(const Report& report, const QString& rootName);
    Outline(const Plan& plan, const QString& rootName);

    /// A parent comes before its children.
    const std::vector<OutlineRow>& rows() const { return m_rows; }
    const OutlineRow& row(int id) const { return m_rows.at(static_cast<std::size_t>(id)); }
    /// The row of a path, or else of the nearest folder above it.
    int nearest(std::string_view path) const;

private:
    int ensure(const std::string& path);
    void add(const Report& report, Side side);
    void markChanges(const Plan& plan);
    void sortChildren();

    std::vector<OutlineRow> m_rows;
    std::unordered_map<std::string, int> m_ids;
};

/// A row that stands alone, for a run of a pile.
OutlineRow rowOfRun(const Report& report, const ResultRecord& run);

/// The findings at and beneath a row, and those above it that make its results invalid.
std::vector<const Finding*> findingsOf(const Report& report, const OutlineRow& row);

} // namespace assay::ui::submission

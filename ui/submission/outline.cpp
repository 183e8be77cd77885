// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/outline.h"

#include "core/base/text.h"
#include "core/submission/runs/pile.h"
#include "ui/widgets/strings.h"

namespace assay::ui::submission {

namespace {

constexpr int submitterDepth = 2;

/// The folder "results" of a submitter has no row.
std::string_view parentRowPath(std::string_view path)
{
    const std::string_view parent = parentPath(path);
    const bool isResults = lastName(parent) == "results" && std::ranges::count(parent, '/') == submitterDepth;
    return isResults ? parentPath(parent) : parent;
}

Status worstOf(const RowState& state)
{
    if (state.worst != ResultState::Valid) {
        return statusOf(state.worst);
    }
    if (state.warnings > 0) {
        return Status::Warning;
    }
    return state.result && state.result->inferred() ? Status::Inferred : Status::Good;
}

/// There is room for one kind beside the failed results.
std::string kindsOfInvalid(const RowState& row)
{
    std::vector<std::string> kinds;
    for (const ResultState state : allStates) {
        if (row.count(state) > 0 && state != ResultState::Valid) {
            kinds.push_back(counted(row.count(state), nameOf(state), nameOf(state)));
        }
    }
    if (row.count(ResultState::Incomplete) > 0 && row.count(ResultState::Paperwork) > 0) {
        kinds.resize(kinds.size() - 2);
        kinds.push_back(counted(row.invalid - row.count(ResultState::Failed), "not ready", "not ready"));
    }
    return join(kinds, ", ");
}

void countFinding(RowState& state, const Finding& finding)
{
    ++(finding.isError() ? state.errors : state.warnings);
    state.worst = std::max(state.worst, finding.state);
}

} // namespace

QString RowState::summary() const
{
    if (result && result->run && result->run->running) {
        return qs("running");
    }
    if (result) {
        const std::string verdict = stateText(result->state, warnings);
        return qs(status == Status::Inferred ? "inferred" : result->inferred() ? verdict + ", inferred" : verdict);
    }
    if (invalid > 0) {
        return qs(kindsOfInvalid(*this));
    }
    if (errors > 0) {
        return qs(counted(errors, "error"));
    }
    const std::string all = counted(results, "valid", "valid");
    return qs(warnings == 0  ? all
              : results == 0 ? counted(warnings, "warning")
                             : all + ", " + counted(warnings, "warning"));
}

Outline::Outline(const Report& report, const QString& rootName)
{
    ensure({});
    m_rows.front().name = rootName;
    add(report, Side::Before);
    sortChildren();
}

Outline::Outline(const Plan& plan, const QString& rootName)
{
    ensure({});
    m_rows.front().name = rootName;
    add(plan.before, Side::Before);
    add(plan.after, Side::After);
    markChanges(plan);
    sortChildren();
}

int Outline::nearest(std::string_view path) const
{
    const auto found = m_ids.find(std::string(path));
    return found != m_ids.end() ? found->second : nearest(parentPath(path));
}

int Outline::ensure(const std::string& path)
{
    if (const auto found = m_ids.find(path); found != m_ids.end()) {
        return found->second;
    }
    OutlineRow made{.path = path, .name = qs(lastName(path)), .searchText = searchable(shortPath(path))};
    if (!path.empty()) {
        made.parent = ensure(std::string(parentRowPath(path)));
        made.depth = row(made.parent).depth + 1;
        m_rows[made.parent].children.push_back(static_cast<int>(m_rows.size()));
    }
    m_rows.push_back(std::move(made));
    return m_ids[path] = static_cast<int>(m_rows.size()) - 1;
}

void Outline::add(const Report& report, Side side)
{
    const auto which = static_cast<std::size_t>(side);
    const auto upFrom = [&](int id, const auto& count) {
        for (; id >= 0; id = row(id).parent) {
            m_rows[id].states[which].present = true;
            count(m_rows[id].states[which]);
        }
    };
    for (const ResultRecord& result : report.results) {
        const int id = ensure(result.path);
        m_rows[id].states[which].result = &result;
        m_rows[id].searchText += fmt::format(" {} {} {}", nameOf(result.state), result.valid ? "" : "invalid",
                                             result.inferred() ? "inferred" : "");
        upFrom(id, [&](RowState& state) {
            ++state.results;
            state.invalid += result.valid ? 0 : 1;
            ++state.byState.at(static_cast<std::size_t>(result.state));
            state.worst = std::max(state.worst, result.state);
        });
    }
    for (const Finding& finding : report.findings) {
        const int id = ensure(finding.path);
        if (std::string& text = m_rows[id].searchText; !contains(text, finding.rule->id)) {
            text.append(" ").append(finding.rule->id);
        }
        upFrom(id, [&](RowState& state) { countFinding(state, finding); });
    }
    for (OutlineRow& each : m_rows) {
        each.states[which].status = worstOf(each.states[which]);
    }
}

void Outline::markChanges(const Plan& plan)
{
    for (const ResultChange& change : plan.changes) {
        for (const std::string& path : {change.before, change.after}) {
            if (!path.empty()) {
                m_rows[ensure(path)].change = &change;
            }
        }
    }
    for (OutlineRow& each : m_rows) {
        const auto& [before, after] = each.states;
        if (each.change || before.present != after.present || before.status != after.status) {
            each.affected = true;
            if (before.result || after.result) {
                for (const int sibling : row(each.parent).children) {
                    m_rows[sibling].affected = true;
                }
            }
        }
    }
}

void Outline::sortChildren()
{
    for (OutlineRow& each : m_rows) {
        std::ranges::sort(each.children,
                          [this](int a, int b) { return naturalLess(lastName(row(a).path), lastName(row(b).path)); });
    }
}

OutlineRow rowOfRun(const Report& report, const ResultRecord& run)
{
    OutlineRow row{.path = run.path, .name = qs(run.path.empty() ? "." : run.path)};
    RowState& state = row.states.front();
    state.result = &run;
    for (const Finding* finding : report.findingsAt(run.path)) {
        countFinding(state, *finding);
    }
    state.status = run.run->running ? Status::Neutral : worstOf(state);
    return row;
}

std::vector<const Finding*> findingsOf(const Report& report, const OutlineRow& row)
{
    if (const ResultRecord* result = row.state().result) {
        return report.findingsFor(*result);
    }
    std::vector<const Finding*> found;
    for (const Finding& finding : report.findings) {
        const bool fromAbove =
            isWithin(row.path, finding.path) && std::ranges::count(finding.path, '/') > submitterDepth;
        if (fromAbove || isWithin(finding.path, row.path)) {
            found.push_back(&finding);
        }
    }
    return found;
}

} // namespace assay::ui::submission

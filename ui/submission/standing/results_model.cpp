// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/standing/results_model.h"

#include "core/base/text.h"
#include "ui/submission/outline_model.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <cmath>

namespace assay::ui::submission {
namespace {

bool isNumberColumn(int column)
{
    return column == ResultsModel::Value || column == ResultsModel::Accuracy || column == ResultsModel::Power;
}

std::optional<double> resultNumber(const ResultRecord& result, int column)
{
    if (column == ResultsModel::Power) {
        return result.power ? std::optional(result.power->value) : std::nullopt;
    }
    return column == ResultsModel::Value ? result.value : result.accuracyMarginPercent();
}

std::string resultText(const RowState& state, int column)
{
    const ResultRecord& result = *state.result;
    switch (column) {
    case ResultsModel::Submitter:
        return result.submitter;
    case ResultsModel::Division:
        return result.division;
    case ResultsModel::System:
        return result.system;
    case ResultsModel::Accelerators:
        return acceleratorsOf(result);
    case ResultsModel::Model:
        return result.model;
    case ResultsModel::Scenario:
        return result.scenario ? std::string(nameOf(*result.scenario)) : result.scenarioFolder;
    case ResultsModel::Value:
        return numberText(result.value).toStdString();
    case ResultsModel::Unit:
        return result.value ? result.unit : std::string();
    case ResultsModel::Accuracy:
        return marginText(result.accuracyMarginPercent()).toStdString();
    case ResultsModel::Power:
        return result.power ? numberText(result.power->value, result.power->unit).toStdString() : std::string();
    default:
        return state.summary().toStdString();
    }
}

bool answers(const OutlineRow& row, const ResultsModel::Query& query)
{
    const ResultRecord* result = row.state().result;
    return result && (query.benchmark.empty() || result->benchmark == query.benchmark) &&
           (!query.scenario || result->scenario == query.scenario) &&
           (query.words.isEmpty() || query.words.matches(row.searchText + ' ' + searchable(acceleratorsOf(*result))));
}

} // namespace

void ResultsModel::show(std::shared_ptr<const Outline> outline, const Query& query)
{
    beginResetModel();
    m_rows.clear();
    m_largest.clear();
    m_outline = std::move(outline);
    for (const OutlineRow& row : m_outline ? std::span(m_outline->rows()) : std::span<const OutlineRow>()) {
        if (answers(row, query)) {
            const ResultRecord& result = *m_rows.emplace_back(&row.state())->result;
            double& largest = m_largest[{result.benchmark, result.scenario, result.unit}];
            largest = std::max(largest, result.value.value_or(0));
        }
    }
    if (query.column >= 0) {
        sortRows(query.column, query.order);
    }
    endResetModel();
}

void ResultsModel::sortRows(int column, Qt::SortOrder order)
{
    struct Key {
        const RowState* state;
        double number = 0;
        std::string text;
    };
    std::vector<Key> keys;
    std::vector<const RowState*> blanks;
    for (const RowState* state : m_rows) {
        if (!isNumberColumn(column)) {
            keys.push_back({state, 0, lowerCase(resultText(*state, column))});
        } else if (const auto number = resultNumber(*state->result, column); number && !std::isnan(*number)) {
            keys.push_back({state, *number});
        } else {
            blanks.push_back(state);
        }
    }
    const auto less = [](const Key& a, const Key& b) {
        return a.number != b.number ? a.number < b.number : a.text != b.text && naturalLess(a.text, b.text);
    };
    std::ranges::stable_sort(
        keys, [&](const Key& a, const Key& b) { return order == Qt::AscendingOrder ? less(a, b) : less(b, a); });
    std::ranges::copy(blanks, std::ranges::transform(keys, m_rows.begin(), &Key::state).out);
}

const ResultRecord& ResultsModel::resultAt(int row) const
{
    return *m_rows.at(static_cast<std::size_t>(row))->result;
}

std::vector<const ResultRecord*> ResultsModel::results() const
{
    std::vector<const ResultRecord*> all(m_rows.size());
    std::ranges::transform(m_rows, all.begin(), &RowState::result);
    return all;
}

int ResultsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int ResultsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant ResultsModel::barOf(const ResultRecord& result) const
{
    const double largest = m_largest.at({result.benchmark, result.scenario, result.unit});
    return result.value && largest > 0 ? *result.value / largest : QVariant();
}

QVariant ResultsModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const RowState& state = *m_rows[index.row()];
    switch (role) {
    case Qt::DisplayRole:
        return qs(resultText(state, index.column()));
    case Qt::ToolTipRole:
        return plainToolTip(qs(resultText(state, index.column())));
    case Qt::DecorationRole:
        return index.column() == Verdict ? statusIcon(state.status) : QVariant();
    case Qt::ForegroundRole:
        return index.column() == Verdict ? statusInk(state.status) : QVariant();
    case Qt::TextAlignmentRole:
        return cellAlignment(isNumberColumn(index.column()));
    case BarRole:
        return index.column() == Value ? barOf(*state.result) : QVariant();
    default:
        return {};
    }
}

QVariant ResultsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    static const QStringList titles{tr("Submitter"), tr("Division"), tr("System"), tr("Accelerators"),
                                    tr("Model"),     tr("Scenario"), tr("Result"), tr("Unit"),
                                    tr("Accuracy"),  tr("Power"),    tr("Verdict")};
    if (orientation != Qt::Horizontal) {
        return {};
    }
    switch (role) {
    case Qt::DisplayRole:
        return titles.value(section);
    case Qt::TextAlignmentRole:
        return cellAlignment(isNumberColumn(section));
    case Qt::ToolTipRole:
        return section == Value ? tr("A bar compares a result with the largest of its benchmark and scenario")
                                : tr("Click to sort");
    default:
        return {};
    }
}

} // namespace assay::ui::submission

// SPDX-License-Identifier: GPL-3.0-only
// The part of LayerInspection that says which tensors are looked at, and what their axes mean.
#include "ui/featuremaps/layer/inspection.h"

#include "ui/featuremaps/wording.h"

namespace assay::ui::featuremaps {

compare::PairResult LayerInspection::tensorsToShow() const
{
    if (!m_layer) {
        return {};
    }
    compare::PairResult pair = m_input && *m_input < m_layer->inputs.size() ? m_layer->inputs[*m_input] : *m_layer;
    if (showsOwnError()) {
        const compare::OwnError& own = *m_layer->own;
        pair.reference = own.expected.get();
        pair.figures = own.figures;
        pair.score = own.score;
        pair.worstChannel = own.worstChannel;
    }
    pair.filter.unit = 1;
    return pair;
}

void LayerInspection::setInput(std::optional<std::size_t> input)
{
    if (std::exchange(m_input, input) != input) {
        display({});
        emit inputChanged();
    }
}

bool LayerInspection::offersOwnError() const
{
    return m_layer && m_layer->own && m_layer->own->expected && (!m_input || m_input == m_layer->worstInput);
}

void LayerInspection::setOwnError(bool wanted)
{
    if (std::exchange(m_wantsOwnError, wanted) != wanted) {
        display({});
    }
}

void LayerInspection::forgetChoices(bool ownError)
{
    m_input.reset();
    m_wantsOwnError = ownError;
}

compare::LayerPair LayerInspection::judgedPair() const
{
    return m_pair->filtered(m_shown.filter);
}

compare::AxisRole LayerInspection::roleOf(int axis) const
{
    return m_layer && m_layer->roles.size() == m_shape.size() ? m_layer->roles[axis] : compare::AxisRole::Index;
}

QString LayerInspection::axisName(int axis) const
{
    return roleOf(axis) == compare::AxisRole::Index ? tr("Axis %1").arg(axis) : capitalised(nounOf(roleOf(axis)));
}

std::span<const compare::IndexRange> LayerInspection::wrongAlong(std::optional<int> axis) const
{
    const auto part = std::ranges::find(m_examination.where, axis, &compare::AxisPart::axis);
    return part == m_examination.where.end() ? std::span<const compare::IndexRange>() : part->ranges;
}

void LayerInspection::examine()
{
    m_examining.abandon();
    m_examination = {};
    if (!compared() || (m_input && m_input != m_layer->worstInput)) {
        return;
    }
    m_examining.start([study = m_study, layer = m_layer - m_study->comparison.layers.data()](
                          Progress& progress) { return examineLayer(study->comparison, layer, progress); },
                      // The heat maps read the same values, and say so if that fails.
                      [this](const Result<compare::Examination>& found) {
                          m_examination = found.value_or(compare::Examination());
                          emit examined();
                      });
}

void LayerInspection::goToToken(std::int64_t token)
{
    m_wantedToken = token;
    findToken();
}

void LayerInspection::findToken()
{
    if (!m_pair || !m_wantedToken || m_layer->roles.size() != m_shape.size()) {
        return;
    }
    const auto axis = axisWith(m_layer->roles, compare::AxisRole::Token);
    if (!axis || *m_wantedToken >= m_shape[*axis]) {
        return;
    }
    const compare::StatisticsRequest request{.channel = compare::Channel{*axis, *m_wantedToken}, .worstCount = 1};
    const auto first = std::uint64_t(*m_wantedToken * tensors::stridesOf(m_shape)[*axis]);
    m_findingToken.start(
        [pair = judgedPair(), request](Progress& progress) { return statisticsOf(pair, request, progress); },
        // The heat maps read the same values, and say so if that fails.
        [this, first](const Result<compare::Statistics>& found) {
            goTo(found && !found->worst.empty() ? found->worst.front().index : first);
        });
}

} // namespace assay::ui::featuremaps

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/layer/colouring.h"

#include "ui/featuremaps/wording.h"
#include "ui/widgets/strings.h"

#include <QSettings>

#include <cmath>

namespace assay::ui::featuremaps {
namespace {

constexpr const char* colourMapKey = "featuremaps/colourMap";

} // namespace

QString paneName(Pane pane)
{
    const std::array names{QObject::tr("Reference"), QObject::tr("Candidate"), QObject::tr("Difference")};
    return names.at(std::size_t(pane));
}

QString modeName(compare::DifferenceMode mode)
{
    const std::array names{QObject::tr("Signed"), QObject::tr("Absolute"), QObject::tr("Relative"),
                           QObject::tr("Pass/fail")};
    return names.at(std::size_t(mode));
}

QString differenceText(double difference, compare::DifferenceMode mode, int digits)
{
    if (std::isfinite(difference) && mode == compare::DifferenceMode::PassFail) {
        return difference > 0 ? QObject::tr("fail") : QObject::tr("pass");
    }
    const bool inPercent = std::isfinite(difference) && mode == compare::DifferenceMode::Relative;
    return numberText(difference, digits) + qs(inPercent ? "%" : "");
}

ColourScale differenceScale(compare::DifferenceMode mode, const compare::Range& found)
{
    compare::Range range = compare::differenceRange(mode, found);
    if (mode == compare::DifferenceMode::Relative) {
        // A reference near zero gives millions of percent, beside which all else would look right.
        range.high = std::min(range.high, 100.0);
    }
    return {compare::colourMapFor(mode), range};
}

Colouring::Colouring(const LayerInspection& inspection) : m_inspection(inspection)
{
    const QString stored = QSettings().value(colourMapKey).toString();
    for (const compare::ColourMap map : compare::valueColourMaps()) {
        m_valueMap = qs(compare::colourMapName(map)) == stored ? map : m_valueMap;
    }
    connect(&inspection, &LayerInspection::valuesChanged, this, &Colouring::followValues);
    connect(&inspection, &LayerInspection::modeChanged, this, [this] { m_fixed[1].reset(); });
}

std::vector<Pane> Colouring::panes() const
{
    if (!m_inspection.compared()) {
        return {Pane::Reference};
    }
    std::vector<Pane> panes{m_flipped ? Pane::Candidate : Pane::Reference,
                            m_flipped ? Pane::Reference : Pane::Candidate, Pane::Difference};
    return m_solo ? std::vector{panes[std::size_t(*m_solo)]} : panes;
}

void Colouring::setSolo(std::optional<Pane> pane)
{
    m_solo = pane;
    emit changed();
}

void Colouring::setFlipped(bool flipped)
{
    if (std::exchange(m_flipped, flipped) != flipped) {
        emit changed();
    }
}

ColourScale Colouring::scale(Pane pane) const
{
    const bool difference = pane == Pane::Difference;
    return {difference ? compare::colourMapFor(m_inspection.mode()) : m_valueMap,
            m_fixed[difference].value_or(m_found[difference])};
}

void Colouring::setValueMap(compare::ColourMap map)
{
    m_valueMap = map;
    QSettings().setValue(colourMapKey, qs(compare::colourMapName(map)));
    emit changed();
}

void Colouring::setFixed(Pane pane, std::optional<compare::Range> range)
{
    m_fixed[pane == Pane::Difference] = range;
    emit changed();
}

void Colouring::fitTo(const QRectF& window)
{
    if (m_inspection.overview()) {
        const Ranges ranges = rangesWithin(window);
        m_fixed = {ranges[0], ranges[1]};
        emit changed();
    }
}

Colouring::Ranges Colouring::rangesWithin(const QRectF& window) const
{
    const auto& detail = m_inspection.detail();
    const compare::Slice& slice = detail && windowOf(*detail).contains(window) ? *detail : *m_inspection.overview();
    const compare::Range none;
    return {rangeOf(slice, window, {Pane::Reference, Pane::Candidate}).value_or(none),
            differenceScale(m_inspection.mode(), rangeOf(slice, window, {Pane::Difference}).value_or(none)).range};
}

void Colouring::followValues()
{
    const std::string name = m_inspection.layer() ? m_inspection.layer()->name() : std::string();
    if (std::exchange(m_layerName, name) != name) {
        m_fixed = {};
    }
    if (!m_inspection.overview()) {
        return;
    }
    m_found = rangesWithin(windowOf(*m_inspection.overview()));
    if (m_inspection.detail()) {
        // Folding keeps the large values, so a closer look may find smaller ones.
        const compare::Range closer = rangesWithin(windowOf(*m_inspection.detail()))[0];
        m_found[0] = {std::min(m_found[0].low, closer.low), std::max(m_found[0].high, closer.high)};
    }
    emit changed();
}

} // namespace assay::ui::featuremaps

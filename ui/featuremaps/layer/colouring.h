// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/layer/inspection.h"
#include "ui/featuremaps/layer/slice_image.h"

#include <array>

namespace assay::ui::featuremaps {

QString paneName(Pane pane);
QString modeName(compare::DifferenceMode mode);
/// A difference with its unit, or as a word.
QString differenceText(double difference, compare::DifferenceMode mode, int digits = 4);
/// The scale for differences that span `found`.
ColourScale differenceScale(compare::DifferenceMode mode, const compare::Range& found);

/// Which panes of the inspected layer show, and in which colours. Reference and candidate share one scale.
class Colouring : public QObject {
    Q_OBJECT

public:
    explicit Colouring(const LayerInspection& inspection);

    /// In their places on the screen.
    std::vector<Pane> panes() const;
    std::optional<Pane> solo() const { return m_solo; }
    void setSolo(std::optional<Pane> pane);
    /// While flipped, reference and candidate stand in each other's places.
    bool flipped() const { return m_flipped; }
    void setFlipped(bool flipped);

    ColourScale scale(Pane pane) const;
    void setValueMap(compare::ColourMap map);

    /// A fixed range stays from channel to channel, and ends with the layer. Without one, the plane's values set it.
    bool fixed(Pane pane) const { return m_fixed[pane == Pane::Difference].has_value(); }
    void setFixed(Pane pane, std::optional<compare::Range> range);
    /// Fixes both ranges to the values within a window.
    void fitTo(const QRectF& window);

signals:
    void changed();

private:
    using Ranges = std::array<compare::Range, 2>;

    Ranges rangesWithin(const QRectF& window) const;
    void followValues();

    const LayerInspection& m_inspection;
    std::string m_layerName;
    std::optional<Pane> m_solo;
    bool m_flipped = false;
    compare::ColourMap m_valueMap = compare::ColourMap::Viridis;
    /// Of the values, then of the difference.
    Ranges m_found;
    std::array<std::optional<compare::Range>, 2> m_fixed;
};

} // namespace assay::ui::featuremaps

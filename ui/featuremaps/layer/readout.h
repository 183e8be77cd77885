// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/layer/colouring.h"

#include <QWidget>

class QLabel;

namespace assay::ui::featuremaps {

/// The index and both values of the picked cell and of the one under the pointer, beside a magnified patch.
class Readout : public QWidget {
    Q_OBJECT

public:
    Readout(const LayerInspection& inspection, const Colouring& colouring);

    void showHovered(std::optional<compare::Sample> sample);

private:
    /// The index, the reference, the candidate, the difference and the verdict.
    using Line = std::array<QLabel*, 5>;

    void showPicked();
    void fill(const Line& line, std::optional<compare::Sample> sample) const;

    const LayerInspection& m_inspection;
    Line m_picked{};
    Line m_hovered{};
};

} // namespace assay::ui::featuremaps

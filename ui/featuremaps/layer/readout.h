// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/layer/colouring.h"

#include <QWidget>

class QLabel;

namespace assay::ui::featuremaps {

/// The index and both values of the picked cell and of the one under the pointer, beside a magnified patch. Where room
/// is short a number loses digits at its end, and nothing else.
class Readout : public QWidget {
    Q_OBJECT

public:
    Readout(const LayerInspection& inspection, const Colouring& colouring);

    void showHovered(std::optional<compare::Cell> cell);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    enum Field { Index, Reference, Candidate, Difference, Steps, Verdict, FieldCount };
    using Line = std::array<QLabel*, FieldCount>;

    void showLayer();
    void showPicked();
    void fill(const Line& line, const compare::Cell* cell) const;

    const LayerInspection& m_inspection;
    Line m_titles{};
    Line m_picked{};
    Line m_hovered{};
};

} // namespace assay::ui::featuremaps

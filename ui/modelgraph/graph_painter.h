// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/modelgraph/graph_canvas.h"

namespace assay::ui::modelgraph {

QRectF rectOf(const diagram::Box& box);
/// Covers all that paintLink draws.
QRectF boundsOf(const diagram::Diagram& diagram, const diagram::Link& link);

void paintLink(QPainter& painter, const diagram::Diagram& diagram, const diagram::Link& link, bool highlighted);
/// Far away, a box is only a patch of its colour.
void paintBox(QPainter& painter, const diagram::Box& box, const BoxLook& look, bool current);

} // namespace assay::ui::modelgraph

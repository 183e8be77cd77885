// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/widgets/chart_data.h"

#include <QColor>
#include <QRectF>

class QPainter;
class QPalette;

namespace assay::ui {

struct ChartScene;

QColor chartColor(ChartColor color, const QPalette& palette);
bool chartIsEmpty(const ChartData& data);

/// Paints all of a chart but its axes and lines: bands, bars, points, limits, markers, legend, selection and hover.
void paintChartOverlay(QPainter& painter, const ChartScene& scene, const QRectF& plotArea, const QPalette& palette);

} // namespace assay::ui

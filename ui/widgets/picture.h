// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QImage>

class QWidget;

namespace assay::ui {

/// A widget as it looks now, at twice its size, so that it stays sharp in a document.
QImage pictureOf(QWidget& widget);

/// Asks for a path, offering `name`, and writes a PNG file there. Says so if that fails.
void savePicture(QWidget* parent, const QImage& image, const QString& name);

} // namespace assay::ui

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/widgets/picture.h"

#include "core/base/report_target.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/strings.h"

#include <QBuffer>
#include <QMessageBox>

namespace assay::ui {

QImage pictureOf(QWidget& widget)
{
    QImage image(widget.size() * 2, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    image.fill(widget.palette().color(QPalette::Base));
    widget.render(&image);
    return image;
}

void savePicture(QWidget* parent, const QImage& image, const QString& name)
{
    const QString title = QObject::tr("Save as PNG");
    const QString path = chooseSaveFile(parent, title, QString(name).replace(u'/', u'_') + qs(".png"),
                                        QObject::tr("PNG pictures (*.png)"));
    if (path.isEmpty()) {
        return;
    }
    QBuffer png;
    image.save(&png, "PNG");
    const auto written = checkReportTarget(toPath(path), {}, ".png").and_then([&] {
        return writeFile(toPath(path), png.data().toStdString());
    });
    if (!written) {
        QMessageBox box(QMessageBox::Warning, title, qs(written.error().message()), QMessageBox::Ok, parent);
        box.setTextFormat(Qt::PlainText);
        box.exec();
    }
}

} // namespace assay::ui

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/widgets/picture.h"

#include "core/base/file.h"

#include <QBuffer>
#include <QFileDialog>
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
    QFileDialog dialog(parent, QFileDialog::tr("Save as PNG"), {}, QFileDialog::tr("PNG pictures (*.png)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QStringLiteral("png"));
    dialog.selectFile(QString(name).replace(u'/', u'_') + QStringLiteral(".png"));
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    QBuffer png;
    image.save(&png, "PNG");
    const auto written = writeFile(dialog.selectedFiles().constFirst().toStdString(), png.data().toStdString());
    if (!written) {
        QMessageBox box(QMessageBox::Warning, dialog.windowTitle(), QString::fromStdString(written.error().message),
                        QMessageBox::Ok, parent);
        box.setTextFormat(Qt::PlainText);
        box.exec();
    }
}

} // namespace assay::ui

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/widgets/icons.h"

#include "core/base/resource.h"
#include "ui/widgets/strings.h"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>
#include <fmt/format.h>

#include <array>

namespace assay::ui {
namespace {

/// Draws an SVG file with "currentColor" as a colour of the theme.
class ThemedIconEngine : public QIconEngine {
public:
    ThemedIconEngine(std::string_view name, Colour ink) : m_name(name), m_ink(ink) {}

    QIconEngine* clone() const override { return new ThemedIconEngine(m_name, m_ink); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(area, pixmap(area.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QString ink = (mode == QIcon::Disabled ? tint(Colour::Muted, 0.55) : colour(m_ink)).name();
        const QString key = qs(fmt::format("icon {} {} {}", m_name, size.width(), size.height())) + ink;
        QPixmap image;
        if (!size.isEmpty() && !QPixmapCache::find(key, &image)) {
            image = QPixmap(size);
            image.fill(Qt::transparent);
            QSvgRenderer renderer(qs(resource("icons/" + m_name + ".svg")).replace(qs("currentColor"), ink).toUtf8());
            renderer.setAspectRatioMode(Qt::KeepAspectRatio);
            QPainter painter(&image);
            renderer.render(&painter);
            painter.end();
            QPixmapCache::insert(key, image);
        }
        return image;
    }

private:
    std::string m_name;
    Colour m_ink;
};

} // namespace

QIcon icon(std::string_view name, Colour ink)
{
    return QIcon(new ThemedIconEngine(name, ink));
}

QIcon statusIcon(Status status)
{
    constexpr std::array names{"neutral", "info", "good", "inferred", "warning", "paperwork", "incomplete", "error"};
    return icon(names.at(static_cast<std::size_t>(status)), colourOf(status));
}

} // namespace assay::ui

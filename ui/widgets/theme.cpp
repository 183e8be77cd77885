// SPDX-License-Identifier: GPL-3.0-only
#include "ui/widgets/theme.h"

#include "core/base/resource.h"
#include "ui/widgets/flat_style.h"
#include "ui/widgets/strings.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPalette>

#include <array>

namespace assay::ui {
namespace {

struct Shades {
    QRgb light;
    QRgb dark;
};

constexpr std::array<Shades, 15> namedShades{{
    {0xf5f6f8, 0x16191e}, // Window
    {0xffffff, 0x1e2229}, // Surface
    {0xdfe3e9, 0x30363f}, // Line
    {0xffffff, 0x0d1524}, // OnAccent
    {0x1c222b, 0xe3e7ed}, // Text
    {0x5d6776, 0x9aa4b2}, // Muted
    {0x2f62d9, 0x7aa5ff}, // Accent
    {0x177a45, 0x56c98a}, // Good
    {0x9a6200, 0xe9b44c}, // Warning
    {0xc62f35, 0xff8182}, // Error
    {0x7648c8, 0xbb9af7}, // Inferred
    {0x0b7285, 0x4fc3d9}, // Reference
    {0xb8500a, 0xffa25e}, // Candidate
    {0xa82f8f, 0xf08ad8}, // Paperwork
    {0x0a6aa8, 0x62bdf5}, // Incomplete
}};

/// The application's one theme, which tells of its changes.
class ThemeState : public QObject {
    Q_OBJECT

public:
    Theme theme = Theme::System;
    bool dark = false;
    /// Qt 6.4 cannot be asked for the colour scheme, so it is read from the palette before ours replaces it.
    std::optional<bool> systemIsDark;

signals:
    void changed();
};

ThemeState& themeState()
{
    static ThemeState state;
    return state;
}

QColor mix(Colour base, Colour added, double share)
{
    const QColor a = colour(base);
    const QColor b = colour(added);
    const auto part = [share](int from, int to) { return qRound(from + (to - from) * share); };
    return {part(a.red(), b.red()), part(a.green(), b.green()), part(a.blue(), b.blue())};
}

QColor selectionColour()
{
    return tint(Colour::Accent, isDarkTheme() ? 0.24 : 0.16);
}

QColor disabledColour()
{
    return tint(Colour::Muted, 0.55);
}

QPalette themePalette()
{
    QPalette palette(colour(Colour::Surface), colour(Colour::Window));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText,
                            QPalette::ToolTipText}) {
        palette.setColor(role, colour(Colour::Text));
        palette.setColor(QPalette::Disabled, role, disabledColour());
    }
    palette.setColor(QPalette::Base, colour(Colour::Surface));
    palette.setColor(QPalette::ToolTipBase, colour(Colour::Surface));
    palette.setColor(QPalette::AlternateBase, tint(Colour::Text, 0.025));
    palette.setColor(QPalette::Highlight, selectionColour());
    palette.setColor(QPalette::PlaceholderText, colour(Colour::Muted));
    palette.setColor(QPalette::Link, colour(Colour::Accent));
    palette.setColor(QPalette::Mid, colour(Colour::Line));
    return palette;
}

QString themeStyleSheet()
{
    // A name comes before any other that is its beginning.
    const std::initializer_list<std::pair<const char*, QColor>> colours{
        {"@accentHover", mix(Colour::Accent, Colour::Text, 0.18)},
        {"@accent", colour(Colour::Accent)},
        {"@border", mix(Colour::Line, Colour::Muted, 0.22)},
        {"@disabled", disabledColour()},
        {"@focus", tint(Colour::Accent, 0.55)},
        {"@hover", tint(Colour::Text, 0.07)},
        {"@line", colour(Colour::Line)},
        {"@muted", colour(Colour::Muted)},
        {"@onAccent", colour(Colour::OnAccent)},
        {"@rail", colour(Colour::Window).darker(isDarkTheme() ? 120 : 103)},
        {"@selection", selectionColour()},
        {"@surface", colour(Colour::Surface)},
        {"@text", colour(Colour::Text)},
        {"@window", colour(Colour::Window)},
    };
    QString sheet = qs(resource("theme/style.qss"));
    for (const auto& [name, value] : colours) {
        sheet.replace(qs(name), value.name());
    }
    return sheet;
}

} // namespace

void applyTheme(Theme theme)
{
    ThemeState& state = themeState();
    if (!state.systemIsDark) {
        const QPalette system = QApplication::palette();
        state.systemIsDark = system.window().color().lightness() < system.windowText().color().lightness() ||
                             qEnvironmentVariable("GTK_THEME").contains(u"dark", Qt::CaseInsensitive);
        QApplication::setStyle(new FlatStyle);
    }
    state.theme = theme;
    state.dark = theme == Theme::System ? *state.systemIsDark : theme == Theme::Dark;
    // A widget under a style sheet keeps the palette that it was polished with, so the sheet goes first.
    qApp->setStyleSheet({});
    QApplication::setPalette(themePalette());
    qApp->setStyleSheet(themeStyleSheet());
    emit state.changed();
}

Theme currentTheme()
{
    return themeState().theme;
}

bool isDarkTheme()
{
    return themeState().dark;
}

void onThemeChange(QObject* context, std::function<void()> changed)
{
    QObject::connect(&themeState(), &ThemeState::changed, context, std::move(changed));
}

QColor colour(Colour name)
{
    const Shades& shades = namedShades.at(static_cast<std::size_t>(name));
    return {isDarkTheme() ? shades.dark : shades.light};
}

Colour colourOf(Status status)
{
    constexpr std::array colours{Colour::Muted,   Colour::Accent,    Colour::Good,       Colour::Inferred,
                                 Colour::Warning, Colour::Paperwork, Colour::Incomplete, Colour::Error};
    return colours.at(static_cast<std::size_t>(status));
}

QColor tint(Colour name, double strength)
{
    return mix(Colour::Surface, name, strength);
}

QColor seriesColour(int index)
{
    constexpr std::array colours{Colour::Accent,    Colour::Candidate, Colour::Inferred,
                                 Colour::Reference, Colour::Good,      Colour::Muted};
    return colour(colours.at(static_cast<std::size_t>(index) % colours.size()));
}

QFont monospaceFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(QApplication::font().pointSizeF());
    return font;
}

} // namespace assay::ui

#include "theme.moc"

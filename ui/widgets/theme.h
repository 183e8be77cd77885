// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QColor>
#include <QFont>

#include <functional>

class QObject;

namespace assay::ui {

enum class Theme { System, Light, Dark };

/// Colours by their job. Those from Text on are readable as text on Surface in both themes.
enum class Colour {
    Window,
    Surface, ///< Behind tables, charts and cards.
    Line,
    OnAccent,
    Text,
    Muted,
    Accent,
    Good,
    Warning,
    Error,
    Inferred,
    Reference,
    Candidate,
    Paperwork,
    Incomplete,
};

/// What a row, a chip or a banner says of its subject. Each has a colour, and an icon of its own shape.
enum class Status { Neutral, Info, Good, Inferred, Warning, Paperwork, Incomplete, Error };

/// Restyles the whole application.
void applyTheme(Theme theme);
Theme currentTheme();
bool isDarkTheme();
/// Calls `changed` after each applyTheme while `context` lives. Widgets that ask for colours as they paint need not.
void onThemeChange(QObject* context, std::function<void()> changed);

QColor colour(Colour name);
Colour colourOf(Status status);
/// Surface with a little of the colour in it, as a background for text.
QColor tint(Colour name, double strength = 0.13);
/// Distinct colours for the series of a chart; they repeat after six.
QColor seriesColour(int index);

QFont monospaceFont();

/// The gaps of every layout, in pixels.
namespace gap {
constexpr int small = 6;
constexpr int medium = 10;
constexpr int large = 16;
} // namespace gap

} // namespace assay::ui

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/widgets/theme.h"

#include <QIcon>

#include <string_view>

namespace assay::ui {

/// resources/icons/NAME.svg. It is sharp at any scale and follows the theme, so it never needs to be set again.
QIcon icon(std::string_view name, Colour ink = Colour::Text);
QIcon statusIcon(Status status);

} // namespace assay::ui

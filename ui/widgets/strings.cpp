// SPDX-License-Identifier: GPL-3.0-only
#include "ui/widgets/strings.h"

#include <QDir>

namespace assay::ui {

QString plainToolTip(const QString& text)
{
    if (text.isEmpty()) {
        return {};
    }
    constexpr qsizetype longest = 2000;
    constexpr qsizetype longestUnwrapped = 80;
    const QString shown = text.size() > longest ? text.left(longest) + u'…' : text;
    return QStringLiteral("<p style='white-space:%1'>%2</p>")
        .arg(qs(shown.size() > longestUnwrapped ? "pre-wrap" : "pre"), shown.toHtmlEscaped());
}

QString plainCaption(QString text)
{
    return text.replace(u'&', qs("&&"));
}

QString displayPath(const QString& path)
{
    const QString home = QDir::homePath();
    return path.startsWith(home + u'/') ? u'~' + path.mid(home.size()) : path;
}

} // namespace assay::ui

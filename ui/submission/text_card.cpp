// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/text_card.h"

#include "ui/widgets/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QTextBlock>

namespace assay::ui::submission {
namespace {

using CardStyle = TextCard::Style;

bool isCode(CardStyle style)
{
    return style >= CardStyle::Code;
}

QTextBlockFormat blockFormatOf(const TextCard::Line& line, int labelWidth)
{
    QTextBlockFormat format;
    format.setTopMargin(isCode(line.style) ? 0 : 4);
    if (!line.label.isEmpty() || isCode(line.style)) {
        format.setLeftMargin(labelWidth);
    }
    if (!line.label.isEmpty()) {
        format.setTextIndent(-labelWidth);
        format.setTabPositions({QTextOption::Tab(labelWidth, QTextOption::LeftTab)});
    }
    if (line.style == CardStyle::Added || line.style == CardStyle::Removed) {
        format.setBackground(tint(line.style == CardStyle::Added ? Colour::Good : Colour::Error, 0.16));
    }
    return format;
}

QTextCharFormat inked(Colour ink)
{
    QTextCharFormat format;
    format.setForeground(colour(ink));
    return format;
}

QTextCharFormat charFormatOf(CardStyle style)
{
    QTextCharFormat format = inked(style == CardStyle::Muted ? Colour::Muted : Colour::Text);
    if (style == CardStyle::Heading) {
        format.setFontWeight(QFont::DemiBold);
    } else if (isCode(style)) {
        format.setFont(monospaceFont());
    }
    return format;
}

} // namespace

TextCard::TextCard(const QString& name)
{
    setAccessibleName(name);
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setTabChangesFocus(true);
    document()->setUndoRedoEnabled(false);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &QWidget::updateGeometry);
    onThemeChange(this, [this] { write(); });
}

void TextCard::setLines(std::vector<Line> lines)
{
    std::erase_if(lines, [](const Line& line) { return line.text.isEmpty(); });
    if (lines != m_lines) {
        m_lines = std::move(lines);
        write();
    }
}

void TextCard::write()
{
    constexpr qsizetype longest = 4000;
    const int labelWidth = fontMetrics().horizontalAdvance(tr("Required")) + gap::large;
    clear();
    document()->setDocumentMargin(gap::medium);
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    for (const Line& line : m_lines) {
        if (!cursor.atStart()) {
            cursor.insertBlock();
        }
        cursor.setBlockFormat(blockFormatOf(line, labelWidth));
        if (!line.label.isEmpty()) {
            cursor.insertText(line.label + u'\t',
                              inked(line.style == Style::Caution ? Colour::Warning : Colour::Muted));
        }
        QString text = line.text.size() > longest ? line.text.left(longest) + u'…' : line.text;
        cursor.insertText(text.replace(u'\n', QChar::LineSeparator), charFormatOf(line.style));
    }
    cursor.endEditBlock();
    moveCursor(QTextCursor::Start);
}

QSize TextCard::sizeHint() const
{
    constexpr int tallest = 280;
    return {320, std::min(tallest, qCeil(document()->size().height()) + 2 * frameWidth())};
}

} // namespace assay::ui::submission

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/widgets/short_names.h"

#include <QAbstractItemView>
#include <QRegularExpression>
#include <QStyledItemDelegate>

#include <algorithm>
#include <numeric>
#include <utility>

namespace assay::ui {
namespace {

constexpr QChar ellipsis = u'…';

/// A word, such as "conv2d", "layer3" or either half of "MaxPool", or a number.
struct NamePart {
    enum class Worth { Ending, Shared, Last, Branches, Decides };

    qsizetype first = 0;
    qsizetype end = 0;
    Worth worth = Worth::Shared;
    /// How many neighbours start with all up to its end.
    qsizetype sharers = 0;
    /// How many others end with all from its start.
    qsizetype enders = 0;
    bool kept = true;
};

std::vector<NamePart> partsOf(const QString& name, const QStringList& neighbours)
{
    using enum NamePart::Worth;
    static const QRegularExpression run(QStringLiteral(R"(\p{Lu}+(?!\p{Ll})\d*|\p{L}[\p{Ll}\d]*|\d+)"));
    std::vector<NamePart> parts;
    for (auto found = run.globalMatch(name); found.hasNext();) {
        const QRegularExpressionMatch match = found.next();
        parts.push_back({match.capturedStart(), match.capturedEnd()});
    }
    if (parts.empty()) {
        return parts;
    }
    for (const QString& other : neighbours) {
        const qsizetype same = std::ranges::mismatch(name, other).in1 - name.begin();
        const qsizetype sameToEnd =
            std::mismatch(name.rbegin(), name.rend(), other.rbegin(), other.rend()).first - name.rbegin();
        for (NamePart& part : parts) {
            part.enders += name.size() - sameToEnd <= part.first && other != name ? 1 : 0;
        }
        // "1" parts from "12" only after its end.
        const bool longer = same > 0 && same < other.size() && other[same].isDigit() && name[same - 1].isDigit();
        const auto part = std::ranges::upper_bound(parts, same - (longer ? 1 : 0), {}, &NamePart::end);
        std::for_each(parts.begin(), part, [](NamePart& before) { ++before.sharers; });
        if (part != parts.end()) {
            part->worth = std::max(part->worth, name.size() - sameToEnd <= part->end ? Decides : Branches);
        }
    }
    const auto endsMost = [&](const NamePart& part) { return 2 * part.enders >= neighbours.size(); };
    if (!endsMost(parts.back())) {
        parts.back().worth = std::max(parts.back().worth, Last);
    }
    // An ending of several words that most names have, such as "output_0", is a tool's habit.
    if (std::ranges::count_if(parts, endsMost) > 1) {
        for (auto part = parts.rbegin(); part != parts.rend() && endsMost(*part) && part->worth == Shared; ++part) {
            part->worth = Ending;
        }
    }
    // A start that most names have says little, although the few others lack it.
    for (NamePart& part : parts) {
        part.worth = part.worth == Branches && 2 * part.sharers > neighbours.size() ? Shared : part.worth;
    }
    return parts;
}

QString keptText(const QString& name, const std::vector<NamePart>& parts)
{
    QString text = parts.front().kept ? name.first(parts.front().first) : QString();
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const NamePart& part = parts[i];
        if (part.kept) {
            const qsizetype end = i + 1 == parts.size() ? name.size()
                                  : parts[i + 1].kept   ? parts[i + 1].first
                                                        : part.end;
            text += name.sliced(part.first, end - part.first);
        } else if (i == 0 || parts[i - 1].kept) {
            text += ellipsis;
        }
    }
    return text;
}

class NameDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyleOptionViewItem cell = option;
        initStyleOption(&cell, index);
        const QStyle* style = cell.widget->style();
        const int margin = style->pixelMetric(QStyle::PM_FocusFrameHMargin, nullptr, cell.widget) + 1;
        const int room = style->subElementRect(QStyle::SE_ItemViewItemText, &cell, cell.widget).width() - 2 * margin;
        if (cell.fontMetrics.horizontalAdvance(cell.text) > room) {
            cell.text = shortenedAmong(cell.text, namesAround(index), cell.fontMetrics, room);
        }
        cell.textElideMode = Qt::ElideNone;
        style->drawControl(QStyle::CE_ItemViewItem, &cell, painter, cell.widget);
    }

private:
    /// More than a screen shows, and the same however the view is scrolled.
    static QStringList namesAround(const QModelIndex& index)
    {
        constexpr int reach = 60;
        const int end = std::min(index.row() + reach, index.model()->rowCount(index.parent()));
        QStringList names;
        for (int row = std::max(index.row() - reach, 0); row < end; ++row) {
            names.append(index.siblingAtRow(row).data().toString());
        }
        return names;
    }
};

} // namespace

QString shortenedAmong(const QString& name, const QStringList& neighbours, const QFontMetrics& metrics, int width)
{
    constexpr qsizetype longest = 1000;
    std::vector<NamePart> parts = name.size() <= longest ? partsOf(name, neighbours) : std::vector<NamePart>();
    std::vector<std::size_t> order(parts.size());
    std::iota(order.begin(), order.end(), 0);
    // Of equal worth, words go before what ends in a number, and from the left. An ending goes from the right.
    std::ranges::stable_sort(order, {}, [&](std::size_t i) {
        const NamePart& part = parts[i];
        return std::tuple(part.worth, part.worth > NamePart::Worth::Shared && name[part.end - 1].isDigit(),
                          part.worth == NamePart::Worth::Ending ? -part.first : 0);
    });
    QString text = name;
    for (std::size_t i = 0; i + 1 < order.size() && metrics.horizontalAdvance(text) > width; ++i) {
        parts[order[i]].kept = false;
        text = keptText(name, parts);
    }
    // A long word that had to go may leave room for short ones that went before it.
    for (auto i = order.rbegin(); i != order.rend() && parts[*i].worth != NamePart::Worth::Ending; ++i) {
        if (!std::exchange(parts[*i].kept, true)) {
            const QString longer = keptText(name, parts);
            parts[*i].kept = metrics.horizontalAdvance(longer) <= width;
            text = parts[*i].kept ? longer : text;
        }
    }
    return metrics.horizontalAdvance(text) <= width ? text
                                                    : metrics.elidedText(text, Qt::ElideMiddle, std::max(width, 0));
}

void shortenNames(QAbstractItemView* view, int column)
{
    view->setItemDelegateForColumn(column, new NameDelegate(view));
}

QString shortenedByWords(const QString& text, const QFontMetrics& metrics, int width)
{
    if (metrics.horizontalAdvance(text) <= width) {
        return text;
    }
    QString cut = metrics.elidedText(text, Qt::ElideRight, width);
    const qsizetype space = text.lastIndexOf(u' ', std::max<qsizetype>(cut.size() - 1, 0));
    static const QRegularExpression signsAtEnd(QStringLiteral("[ ·,;:]+$"));
    if (space <= 0) {
        return cut;
    }
    // Directly after a digit, the ellipsis would read as lost digits.
    const QString kept = text.first(space).remove(signsAtEnd);
    if (kept.isEmpty() || !kept.back().isDigit()) {
        return kept + ellipsis;
    }
    return metrics.horizontalAdvance(kept + u' ' + ellipsis) <= width ? kept + u' ' + ellipsis : kept;
}

} // namespace assay::ui

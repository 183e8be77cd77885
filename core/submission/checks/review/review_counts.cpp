// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/review_checks.h"
#include "core/submission/checks/wording.h"

#include <QRegularExpression>

#include <numeric>

namespace assay::submission {
namespace {

using Counts = std::vector<std::int64_t>;

QString lowered(std::string_view text)
{
    return QString::fromStdString(lowerCase(text));
}

/// The words of a part's name by which a system's name would refer to it: "mi300x" or "epyc", but not "192gb".
QStringList marksOf(std::string_view part)
{
    static const QRegularExpression word(
        QStringLiteral(R"(\b(?!\d+gb?\b|hbm|x\d|pcie)(?:[a-z]+\d\w*|\d{3,}\w*|[a-z]{4,})\b)"));
    QStringList marks;
    for (const QRegularExpressionMatch& match : word.globalMatch(lowered(part).replace(u'_', u' '))) {
        marks << match.captured();
    }
    return marks;
}

/// Where a text first mentions one of the marks; its length if it mentions none.
qsizetype firstMention(const QString& text, const QStringList& marks)
{
    qsizetype first = text.size();
    for (const QString& mark : marks) {
        const qsizetype place = text.indexOf(mark);
        first = place < 0 ? first : std::min(first, place);
    }
    return first;
}

/// How many of a part a name speaks of, as in "8xMI300X", "(2x8x MI300X)" or "H200-SXM-141GBx8".
Counts countsIn(const QString& name, const QStringList& marks, const QStringList& otherMarks)
{
    static const QRegularExpression leading(
        QStringLiteral(R"((?<![a-z\d.])(?:(\d{1,5})x)?(\d{1,5}) ?x[ _-]*([a-z](?:(?![ _-]\d+ ?x)[^,()+])*))"));
    static const QRegularExpression trailing(QStringLiteral(R"((?<!pcie)(?<!pcie[ _-])x(?!86)(\d{1,5})(?![a-z\d]))"));
    const auto isAbout = [&](const QString& text) {
        return firstMention(text, marks) < firstMention(text, otherMarks);
    };
    Counts counts;
    for (const QRegularExpressionMatch& match : leading.globalMatch(name)) {
        if (isAbout(match.captured(3))) {
            counts.push_back(std::max(match.captured(1).toLongLong(), 1LL) * match.captured(2).toLongLong());
        }
    }
    qsizetype start = 0;
    for (const QRegularExpressionMatch& match : trailing.globalMatch(name)) {
        const QString before = name.sliced(start, match.capturedStart() - start);
        if (isAbout(before) && firstMention(before, otherMarks) == before.size()) {
            counts.push_back(match.captured(1).toLongLong());
        }
        start = match.capturedEnd();
    }
    return counts;
}

Counts nodesIn(const QString& name)
{
    static const QRegularExpression nodes(QStringLiteral(R"((?<![a-z\d.])(\d{1,2})[ _-]?nodes?(?![a-z]))"));
    const QRegularExpressionMatch match = nodes.match(name);
    return match.hasMatch() ? Counts{match.captured(1).toLongLong()} : Counts();
}

/// A name may count one node or all, give each kind of part its own count, or leave the last node partly filled.
bool fits(const Counts& counts, std::int64_t nodes, std::int64_t each)
{
    const auto isRight = [&](std::int64_t count) {
        return count == each || count == nodes * each ||
               (nodes > 1 && count > (nodes - 1) * each && count < nodes * each);
    };
    return counts.empty() || std::ranges::any_of(counts, isRight) ||
           isRight(std::accumulate(counts.begin(), counts.end(), std::int64_t{0}));
}

} // namespace

void reviewCounts(const Inspector& inspector, const SystemFacts& system, const Document& document)
{
    constexpr std::size_t longestName = 400;
    const SystemDescription& description = *system.description;
    const auto countOf = [&](std::string_view field) {
        const auto count = parseInteger(description.field(field));
        return count >= 0 && count < 1'000'000 ? count : std::nullopt;
    };
    const auto nodes = countOf("number_of_nodes");
    if (!nodes) {
        return;
    }
    QStringList accelerator = marksOf(description.field("accelerator_model_name").substr(0, longestName));
    QStringList processor = marksOf(description.field("host_processor_model_name").substr(0, longestName));
    for (const QString& mark : QStringList(accelerator)) {
        if (processor.removeAll(mark) > 0) {
            accelerator.removeAll(mark);
        }
    }
    std::set<std::string> said;
    for (const std::string& name :
         {std::string(lastName(system.path)), description.field("system_name").substr(0, longestName)}) {
        const auto hold = [&](const std::string& field, std::string_view part, const Counts& counts, std::int64_t of) {
            const auto each = countOf(field);
            if (!each || fits(counts, of, *each) || !said.insert(field).second) {
                return;
            }
            inspector.raise(rules::reviewCount,
                            {.file = description.file,
                             .line = lineOfKey(document.source.text, field),
                             .message = fmt::format("The name \"{}\" speaks of {}, and the description of {}{}.",
                                                    excerpt(name), counted(counts[0], part), *each,
                                                    of > 1 ? fmt::format(" in each of {} nodes", of) : ""),
                             .found = counted(of * *each, part),
                             .required = counted(counts[0], part) + ", or another name",
                             .field = field});
        };
        const QString lower = lowered(name);
        hold("number_of_nodes", "node", nodesIn(lower), 1);
        hold("accelerators_per_node", "accelerator", countsIn(lower, accelerator, processor), *nodes);
        hold("host_processors_per_node", "processor", countsIn(lower, processor, accelerator), *nodes);
    }
}

} // namespace assay::submission

// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/round/metric_pattern.h"

#include "core/base/text.h"

namespace assay::submission {
namespace {

using namespace Qt::Literals::StringLiterals;

QRegularExpression compiled(QString expression, const QString& number, const QString& other,
                            QRegularExpression::PatternOptions options = {})
{
    expression.replace(u"<number>"_s, number).replace(u"<other>"_s, other);
    return QRegularExpression(u"(*ANYCRLF)"_s + expression, options | QRegularExpression::MultilineOption);
}

QString loosened(QString expression)
{
    static const QRegularExpression space(uR"(\\s(?![*+?]))"_s);
    static const QRegularExpression quote(uR"(['"](?![^\[]*\]))"_s);
    return expression.replace(uR"(\s+)"_s, uR"(\s*)"_s).replace(space, uR"(\s*)"_s).replace(quote, uR"(['"])"_s);
}

std::vector<MetricReading> readingsOf(const QRegularExpression& pattern, const QString& text, MetricReading::Form form)
{
    std::vector<MetricReading> readings;
    int line = 1;
    qsizetype counted = 0;
    qsizetype lineEnd = -1;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        const auto isLineEnd = [](QChar letter) { return letter == u'\n' || letter == u'\r'; };
        const QString written = match.captured(u"number");
        const auto value = parseNumber(QString(written).replace(u',', u'.').toStdString());
        if (!value || std::ranges::any_of(match.capturedView(), isLineEnd)) {
            continue;
        }
        const qsizetype start = match.capturedStart();
        line += static_cast<int>(QStringView(text).sliced(counted, start - counted).count(u'\n'));
        counted = start;
        if (start < lineEnd) {
            readings.pop_back();
        }
        lineEnd = std::find_if(text.begin() + start, text.end(), isLineEnd) - text.begin();
        const bool wrapped = !match.capturedView(u"wrapper").isEmpty();
        readings.push_back({*value, written.toStdString(), line, wrapped ? MetricReading::Form::Wrapped : form});
    }
    return readings;
}

} // namespace

MetricPattern::MetricPattern(const std::string& expression)
    : m_plain(
          compiled(QString::fromStdString(expression), uR"((?<number>[\d.]++)(?![eE][-+]?\d|,\d))"_s, uR"([\d.]+)"_s)),
      m_loose(compiled(loosened(QString::fromStdString(expression)),
                       uR"((?<wrapper>[\w.]+\()?['"]?(?<number>-?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?)['"]?\)?)"_s,
                       uR"([\w.()]+)"_s, QRegularExpression::CaseInsensitiveOption)),
      m_misread(compiled(QString::fromStdString(expression),
                         uR"((?<number>(?!(?:\d+\.?\d*|\.\d+)(?![\d.]))[\d.]++|(?<cut>[\d.]++)(?=[eE][-+]?\d|,\d)))"_s,
                         uR"([\d.]+)"_s))
{
}

Result<> MetricPattern::validate() const
{
    if (!m_plain.isValid()) {
        return fail("is not a regular expression: {}", m_plain.errorString().toStdString());
    }
    if (!m_plain.namedCaptureGroups().contains(u"number"_s)) {
        return fail("must have <number> where the figure stands");
    }
    return {};
}

std::vector<MetricReading> MetricPattern::find(const QString& text) const
{
    auto readings = readingsOf(m_plain, text, MetricReading::Form::Plain);
    if (readings.empty() && m_loose.isValid()) {
        return readingsOf(m_loose, text, MetricReading::Form::Loose);
    }
    return readings;
}

std::optional<MetricReading> MetricPattern::findMisread(const QString& text) const
{
    for (const QRegularExpressionMatch& match : m_misread.globalMatch(text)) {
        const bool isCut = !match.capturedView(u"cut").isEmpty();
        if (!match.capturedView().contains(u'\n') && (!isCut || m_plain.match(text).hasMatch())) {
            const auto line = QStringView(text).first(match.capturedStart()).count(u'\n') + 1;
            return MetricReading{.text = match.captured(u"number").toStdString(), .line = static_cast<int>(line)};
        }
    }
    return std::nullopt;
}

} // namespace assay::submission

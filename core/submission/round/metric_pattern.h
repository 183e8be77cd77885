// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/result.h"

#include <QRegularExpression>

#include <optional>
#include <string>
#include <vector>

namespace assay::submission {

/// One place where a text gives a metric.
struct MetricReading {
    enum class Form {
        Plain,   ///< As MLCommons' checker reads it.
        Wrapped, ///< As in np.float64(44.5).
        Loose,   ///< With other case, quotes or spacing, an exponent or a decimal comma.
    };

    double value = 0;
    std::string text;
    int line = 0;
    Form form = Form::Plain;
};

/// How a metric is written in accuracy.txt: a regular expression in which `<number>` stands for the figure and
/// `<other>` for any other number.
class MetricPattern {
public:
    explicit MetricPattern(const std::string& expression);

    /// Why the expression cannot be used.
    Result<> validate() const;
    /// One reading for each line that gives the metric. Other forms count only if no line has the plain one.
    std::vector<MetricReading> find(const QString& text) const;
    /// The first place where MLCommons' checker takes for the figure what is not one: the dots of "accuracy ...", or
    /// the 7 of "7,5" where another line has the plain form. Its value means nothing.
    std::optional<MetricReading> findMisread(const QString& text) const;

private:
    QRegularExpression m_plain;
    QRegularExpression m_loose;
    QRegularExpression m_misread;
};

} // namespace assay::submission

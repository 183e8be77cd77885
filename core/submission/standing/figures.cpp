// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/standing/figures.h"

#include "core/base/text.h"
#include <QString>

namespace assay::submission {

std::optional<double> inUnit(double value, std::string_view from, std::string_view to)
{
    if (equalsIgnoringCase(from, to)) {
        return value;
    }
    if (from.ends_with("(ms)") && to.ends_with("(s)")) {
        return value / 1000;
    }
    return from.ends_with("(s)") && to.ends_with("(ms)") ? std::optional(value * 1000) : std::nullopt;
}

std::string plainName(std::string_view name)
{
    QString plain;
    int depth = 0;
    for (const QChar letter :
         QString::fromUtf8(name.data(), std::ssize(name)).normalized(QString::NormalizationForm_C)) {
        depth += letter == u'(' ? 1 : letter == u')' ? -1 : 0;
        if (depth <= 0 && letter.isLetterOrNumber()) {
            plain += letter;
        }
    }
    return plain.normalized(QString::NormalizationForm_KC).toLower().toStdString();
}

bool namesHardware(std::string_view name)
{
    const std::string plain = plainName(name);
    return !plain.empty() && plain != "na" && plain != "none" && plain != "null";
}

std::string acceleratorOf(const SystemDescription& description)
{
    const std::string_view name = trimmed(description.field("accelerator_model_name"));
    return namesHardware(name) && description.acceleratorCount() != 0 ? std::string(name) : "";
}

} // namespace assay::submission

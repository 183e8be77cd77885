// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/finding_lines.h"

#include "ui/widgets/strings.h"

namespace assay::ui::submission {

std::vector<TextCard::Line> linesOf(const Finding& finding)
{
    std::vector<TextCard::Line> lines{{TextCard::Style::Heading, qs(finding.message)}};
    for (const auto& [label, text] : {std::pair{QObject::tr("Found"), finding.found},
                                      {QObject::tr("Required"), finding.required},
                                      {QObject::tr("Advice"), finding.advice},
                                      {QObject::tr("Where"), placeOf(finding)},
                                      {QObject::tr("Rule"), std::string(finding.rule->id)}}) {
        lines.push_back({TextCard::Style::Field, qs(text), label});
    }
    return lines;
}

} // namespace assay::ui::submission

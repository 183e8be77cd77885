// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/html.h"
#include "core/base/text.h"
#include "core/submission/layout.h"
#include "core/submission/reports/reports.h"

namespace assay::submission {
namespace {

std::string_view classOf(ResultState state)
{
    return state == ResultState::Valid ? "good" : state == ResultState::Failed ? "error" : nameOf(state);
}

/// A tick, a pencil, a dotted circle or a cross, so that colour is not the only sign.
std::string_view signOf(ResultState state)
{
    return std::array{"&#x2713;", "&#x270E;", "&#x25CC;", "&#x2717;"}.at(static_cast<std::size_t>(state));
}

/// The kinds of invalid that the report has, each with its meaning.
std::string legendOf(const Tally& tally)
{
    std::string items;
    for (const ResultState state : allStates) {
        if (state != ResultState::Valid && tally.count(state) > 0) {
            items += fmt::format("<li><b class=\"{}\">{} {}</b>: {}.</li>\n", classOf(state), signOf(state),
                                 counted(tally.count(state), nameOf(state), nameOf(state)), meaningOf(state));
        }
    }
    return items.empty() ? "" : "<ul>\n" + items + "</ul>\n";
}

std::string findingAsHtml(const Finding& finding)
{
    std::string figures;
    for (const auto& [label, text] : {std::pair{"Found", &finding.found}, {"Required", &finding.required}}) {
        figures += text->empty() ? "" : fmt::format("{}: {}<br>", label, escapeHtml(*text));
    }
    return fmt::format("<li><b class=\"{0}\">{1}</b> {2} <code class=\"muted\">{3}</code><br>{4}{5}<br>"
                       "<code class=\"muted\">{6}</code></li>\n",
                       finding.isError() ? classOf(finding.state) : "warning",
                       finding.isError() ? "Error:" : "Warning:", escapeHtml(finding.message), finding.rule->id,
                       figures, escapeHtml(finding.advice), escapeHtml(placeOf(finding)));
}

/// One block for each path that has findings of this severity. `anchors` gets the first block of each path.
std::string findingsSection(const Report& report, Severity severity, std::map<std::string, std::size_t>& anchors)
{
    std::string html;
    const std::string* path = nullptr;
    for (const Finding& finding : report.findings) {
        if (finding.severity != severity) {
            continue;
        }
        if (path == nullptr || *path != finding.path) {
            const auto [anchor, isNew] = anchors.emplace(finding.path, anchors.size());
            html += fmt::format("{}<h3{}><code>{}</code></h3>\n<ul>\n", path != nullptr ? "</ul>\n" : "",
                                isNew ? fmt::format(" id=\"f{}\"", anchor->second) : "",
                                finding.path.empty() ? "The whole tree" : escapeHtml(finding.path));
            path = &finding.path;
        }
        html += findingAsHtml(finding);
    }
    return html.empty()
               ? ""
               : fmt::format("<h2>{}</h2>\n{}</ul>\n", severity == Severity::Error ? "Errors" : "Warnings", html);
}

std::string resultRow(const Report& report, const ResultRecord& record,
                      const std::map<std::string, std::size_t>& anchors)
{
    const auto findings = report.findingsFor(record);
    std::string verdict = fmt::format("{} {}", signOf(record.state), stateText(record.state, findings.size()));
    if (findings.empty()) {
        verdict = fmt::format(R"(<span class="good">{}</span>)", verdict);
    } else {
        const Finding* worst = std::ranges::max(findings, {}, &Finding::state);
        verdict =
            fmt::format(R"(<a class="{}" href="#f{}">{}</a>)", classOf(record.state), anchors.at(worst->path), verdict);
    }
    const auto margin = record.accuracyMarginPercent();
    return fmt::format("<tr><td>{}</td><td>{}{}</td><td>{}</td><td class=\"number\">{}</td><td class=\"number\">{}</td>"
                       "<td class=\"number\">{}</td></tr>\n",
                       escapeHtml(record.model), escapeHtml(record.scenarioFolder),
                       record.inferred() ? " (inferred)" : "", verdict,
                       record.value ? formatNumber(*record.value) + " " + escapeHtml(record.unit) : "",
                       margin ? fmt::format("{:+.2f}%", *margin) : "",
                       record.power ? formatNumber(record.power->value) + " " + escapeHtml(record.power->unit) : "");
}

} // namespace

std::string reportAsHtml(const Report& report, std::string_view title)
{
    std::map<std::string, std::size_t> anchors;
    std::string body = fmt::format(
        "<p><b class=\"{}\">{}</b>{}</p>\n", report.passes() ? "good" : "error", escapeHtml(verdictOf(report)),
        report.round.empty() ? "" : " Checked by the rules of " + escapeHtml(report.round) + ".");
    body += legendOf(report.tally());
    body += findingsSection(report, Severity::Error, anchors);
    const std::string warnings = findingsSection(report, Severity::Warning, anchors);
    if (!report.results.empty()) {
        body += "<h2>Results</h2>\n<table>\n<tr><th>Model</th><th>Scenario</th><th>Verdict</th><th "
                "class=\"number\">Result</th>"
                "<th class=\"number\">Accuracy margin</th><th class=\"number\">Power</th></tr>\n";
        std::string_view system;
        for (const ResultRecord& record : report.results) {
            if (system != leadingNames(record.path, 4)) {
                system = leadingNames(record.path, 4);
                body += fmt::format("<tr><th colspan=\"6\">{} / {} / {}</th></tr>\n", record.division,
                                    escapeHtml(record.submitter), escapeHtml(record.system));
            }
            body += resultRow(report, record, anchors);
        }
        body += "</table>\n";
    }
    return htmlPage(title, body + warnings);
}

} // namespace assay::submission

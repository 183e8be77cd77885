// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/layout.h"
#include "core/submission/reports/reports.h"

#include <QXmlStreamWriter>

namespace assay::submission {
namespace {

/// XML cannot hold control characters, even as references, nor bytes that are no UTF-8.
QString xmlText(std::string_view bytes)
{
    QString text = QString::fromUtf8(bytes.data(), std::ssize(bytes));
    for (QChar& letter : text) {
        const char16_t code = letter.unicode();
        if ((code < u' ' && code != u'\n' && code != u'\t') || code >= 0xfffe) {
            letter = QChar::ReplacementCharacter;
        }
    }
    return text;
}

/// A result, or anything else that has findings of its own.
struct JunitCase {
    std::string path;
    const ResultRecord* result = nullptr;
    std::vector<const Finding*> findings;

    bool fails() const { return std::ranges::any_of(findings, &Finding::fails); }
};

/// By submitter. An error of a model or a system is told in each result that it makes invalid, and else on its own.
std::map<std::string, std::vector<JunitCase>> casesOf(const Report& report)
{
    std::map<std::string, std::vector<JunitCase>> suites{{"", {{"", nullptr, report.findingsAt("")}}}};
    std::set<std::string_view> told{""};
    const auto add = [&](JunitCase added) {
        for (const Finding* finding : added.findings) {
            told.insert(finding->path);
        }
        suites[std::string(leadingNames(added.path, 2))].push_back(std::move(added));
    };
    for (const ResultRecord& record : report.results) {
        add({record.path, &record, report.findingsFor(record)});
    }
    for (const Finding& finding : report.findings) {
        if (!told.contains(finding.path)) {
            add({finding.path, nullptr, report.findingsAt(finding.path)});
        }
    }
    return suites;
}

class JunitWriter {
public:
    explicit JunitWriter(QByteArray& bytes) : m_xml(&bytes) { m_xml.setAutoFormatting(true); }

    void write(const Report& report)
    {
        const auto suites = casesOf(report);
        std::vector<JunitCase> all;
        for (const auto& [name, cases] : suites) {
            all.insert(all.end(), cases.begin(), cases.end());
        }
        m_xml.writeStartDocument();
        startCounted("testsuites", "Assay", all);
        for (const auto& [name, cases] : suites) {
            startCounted("testsuite", name.empty() ? "The whole tree" : name, cases);
            for (const JunitCase& one : cases) {
                writeCase(one, report);
            }
            m_xml.writeEndElement();
        }
        m_xml.writeEndDocument();
    }

private:
    void attribute(std::string_view name, std::string_view value)
    {
        m_xml.writeAttribute(xmlText(name), xmlText(value));
    }

    void startCounted(std::string_view element, std::string_view name, const std::vector<JunitCase>& cases)
    {
        m_xml.writeStartElement(xmlText(element));
        attribute("name", name);
        attribute("tests", std::to_string(cases.size()));
        attribute("failures", std::to_string(std::ranges::count_if(cases, &JunitCase::fails)));
        attribute("errors", "0");
    }

    void writeCase(const JunitCase& one, const Report& report)
    {
        const std::string_view submitter = leadingNames(one.path, 2);
        m_xml.writeStartElement(xmlText("testcase"));
        attribute("classname", one.path.empty() ? "tree" : submitter);
        attribute("name", one.path.empty()        ? "The whole tree"
                          : one.path == submitter ? "The submitter's folder"
                                                  : one.path.substr(submitter.size() + 1));
        std::string failing;
        std::string output = one.path.empty() ? verdictOf(report) + "\n" : "";
        if (one.result != nullptr && one.result->value) {
            output = fmt::format("{} {}\n", formatNumber(*one.result->value), one.result->unit);
        }
        for (const Finding* finding : one.findings) {
            (finding->fails() ? failing : output) += findingAsText(*finding);
        }
        // Most readers show only one failure of a case.
        if (const auto first = std::ranges::find_if(one.findings, &Finding::fails); first != one.findings.end()) {
            const auto more = std::ranges::count_if(one.findings, &Finding::fails) - 1;
            m_xml.writeStartElement(xmlText("failure"));
            attribute("type", (*first)->rule->id);
            attribute("message", (*first)->message + (more > 0 ? fmt::format(" (and {} more)", more) : ""));
            m_xml.writeCharacters(xmlText(failing));
            m_xml.writeEndElement();
        }
        if (!output.empty()) {
            m_xml.writeTextElement(xmlText("system-out"), xmlText(output));
        }
        m_xml.writeEndElement();
    }

    QXmlStreamWriter m_xml;
};

} // namespace

std::string reportAsJunit(const Report& report)
{
    QByteArray bytes;
    JunitWriter(bytes).write(report);
    return bytes.toStdString();
}

} // namespace assay::submission

// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/folding.h"
#include "core/submission/reports/reports.h"
#include "core/submission/warning_policy.h"
#include "tests/fixtures/submission/submissions.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <QXmlStreamReader>

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

/// Warnings that fail, are ignored or are folded, and the JUnit report.
class WarningsTest : public QObject {
    Q_OBJECT

    SubmissionBuilder m_builder{"v6.0"};

    Result<Report> under(WarningPolicy policy) const
    {
        Progress progress;
        return check(m_builder.opened({.warnings = std::move(policy)}), progress);
    }

    /// The name of each failed case, after the count that the file gives. Empty if it is not well-formed.
    static Strings failedCases(const Report& report)
    {
        QXmlStreamReader xml(QByteArray::fromStdString(reportAsJunit(report)));
        Strings failed;
        std::string name;
        while (!xml.atEnd()) {
            if (xml.readNext() != QXmlStreamReader::StartElement) {
                continue;
            }
            if (xml.name() == u"testsuites") {
                failed.push_back(xml.attributes().value(QLatin1String("failures")).toString().toStdString());
            } else if (xml.name() == u"testcase") {
                name = xml.attributes().value(QLatin1String("name")).toString().toStdString();
            } else if (xml.name() == u"failure") {
                failed.push_back(name);
            }
        }
        return xml.hasError() ? Strings() : failed;
    }

private slots:
    void init()
    {
        m_builder = soundSubmission("v6.0");
        m_builder.write(resnet + "/Offline/accuracy/notes.txt", "x");
    }

    void aRuleItsFamilyOrAnyWarningFails()
    {
        for (const char* name : {"file.unexpected", "file", "warning"}) {
            const Report report = orThrow(under({.failOn = {name}}));
            QCOMPARE(verdictOf(report), fmt::format("The submission fails: 6 valid results, 1 warning, 1 of them made "
                                                    "to fail by --fail-on {}.",
                                                    name));
            QCOMPARE(failedCases(report), (Strings{"1", "results/box/resnet50/Offline"}));
            QVERIFY(leftoversBySubmitter(report).empty());
        }
        QVERIFY(under({.failOn = {"review", "perf.seeds"}})->passes());
    }

    void ignoredRulesAreNamedAndBeatAFamily()
    {
        const Report report = orThrow(under({.failOn = {"warning"}, .ignore = {"file.unexpected"}}));
        QCOMPARE(verdictOf(report),
                 "The submission passes: 6 valid results, 0 warnings. Ignored: file.unexpected (1 warning).");
        VERIFY_CONTAINS(reportAsHtml(report, ""), "Ignored: file.unexpected");
        VERIFY_CONTAINS(reportAsJunit(report), "Ignored: file.unexpected");
        QCOMPARE(failedCases(report), Strings{"0"});
    }

    void noErrorCanBeIgnored()
    {
        VERIFY_FAILS(under({.ignore = {"perf.seeds"}}), "is an error in v6.0");
        m_builder.put(acme + "/src/gone", Node::link("/nowhere"));
        m_builder.put("open", Node::link("nowhere"));
        QCOMPARE(rulesOf(orThrow(under({.ignore = {"upload.link"}})), Severity::Error), Strings{"upload.link"});
        m_builder = soundSubmission("v5.1");
        VERIFY_FAILS(under({.ignore = {"file.unexpected"}}), "is an error in v5.1");
    }

    void namesThatMeanNothingAreRefused()
    {
        VERIFY_FAILS(under({.failOn = {"reviews"}}), "The nearest is review;");
        VERIFY_FAILS(under({.ignore = {"review"}}), "the name of one rule");
        VERIFY_FAILS(under({.failOn = ruleNamesIn({""})}), "'' is none");
        VERIFY_FAILS(under({{"file.unexpected"}, {"file.unexpected"}}), "both");
        QVERIFY(ruleNamesIn({"Review, file.unexpected,", "review"}) == ruleNamesIn({"file.unexpected", "review"}));
    }

    void junitFailsWhereverAnErrorLies()
    {
        m_builder.remove(acme + "/systems/box.json");
        m_builder.put("open", Node::link("nowhere"));
        QCOMPARE(failedCases(checked(m_builder)),
                 (Strings{"4", "The whole tree", "results/box/resnet50/MultiStream", "results/box/resnet50/Offline",
                          "results/box/resnet50/SingleStream"}));
    }

    void usersTextStaysTextInXml()
    {
        m_builder.move(resnet, box + "/<a>&\"]]>\x01\xff");
        const Strings failed = failedCases(checked(m_builder));
        QVERIFY(failed.size() > 1);
        VERIFY_CONTAINS(failed.at(1), "results/box/<a>&\"]]>\uFFFD\uFFFD");
    }

    void aFoldedRowHasItsOwnSummary()
    {
        m_builder.write(resnet + "/SingleStream/accuracy/notes.txt", "x");
        m_builder.write(llama + "/Server/accuracy/old.txt", "x");
        m_builder.put(acme + "/src/empty", Node::folder());
        invalidateRun(m_builder, resnet + "/Offline");
        invalidateRun(m_builder, llama + "/Server");
        Report report = checked(m_builder);
        const auto leftovers = leftoversBySubmitter(report).at("Acme");
        QCOMPARE(foldedSummary(leftovers), "Acme: 3 extra files, 1 empty folder.");
        QCOMPARE(foldedNames(leftovers), "notes.txt (2), empty, old.txt");

        Finding one = *report.findingsAt(resnet + "/Offline").front();
        const Finding& other = *report.findingsAt(llama + "/Server").front();
        one.message = "Only of this result.";
        QCOMPARE(foldedSummary(std::vector<const Finding*>{&one, &other}),
                 fmt::format("2 results: {}", one.rule->description));
    }

    void whatIsAnErrorInItsRoundIsNeverFolded()
    {
        m_builder = soundSubmission("v5.1");
        m_builder.write(resnet + "/Offline/accuracy/notes.txt", "x");
        const Report report = checked(m_builder);
        QCOMPARE(rulesOf(report, Severity::Error), Strings{"file.unexpected"});
        QVERIFY(leftoversBySubmitter(report).empty());
    }
};

ASSAY_TEST(WarningsTest)
#include "warnings_test.moc"

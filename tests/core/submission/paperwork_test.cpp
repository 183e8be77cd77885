// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/layout.h"
#include "tests/fixtures/submission/loose_runs.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

namespace {

constexpr std::string_view escapedCooling =
    "\"cooling\": \"\\\"liquid\\\" \\\\ é\""; // moc cannot read it as a raw string.

} // namespace

class PaperworkTest : public QObject {
    Q_OBJECT

    SubmissionBuilder m_builder{"v6.0"};
    const std::string m_description = descriptionPath(box);
    Progress m_progress;

    Form formOf(const std::string& subject) const { return orThrow(openForm(m_builder.opened(), subject)); }
    Plan saved(const Form& form) { return orThrow(planForm(m_builder.opened(), form, m_progress)); }

private slots:
    void init() { m_builder = soundSubmission("v6.0"); }

    void requiredFieldsComeFirstAndEachIsExplained()
    {
        for (const RoundPtr& round : builtInRounds()) {
            m_builder = SubmissionBuilder(round->name);
            const std::string system = "network/Acme/results/box";
            m_builder.addResult(system + "/resnet50/Offline");
            for (const Form& form : {formOf(system), formOf(system + "/resnet50/Offline")}) {
                QVERIFY(std::ranges::is_partitioned(form.fields, &FormField::required));
                for (const FormField& field : form.fields) {
                    QVERIFY2(!field.explanation.empty(), field.name.c_str());
                }
            }
        }
    }

    void savingChangesOnlyWhatWasTyped()
    {
        m_builder.replace(m_description, "{", "{\"zeta\":  [1, {\"cooling\": 2}],");
        Form form = formOf(box);
        QCOMPARE(form.otherFields, Strings{"zeta"});
        QVERIFY(!saved(form).changesAnything());
        VERIFY_OK(form.set("Cooling", "\"liquid\" \\ é"));
        const Plan plan = saved(form);
        m_builder.replace(m_description, R"("cooling": "made up")", escapedCooling);
        QCOMPARE(*plan.fixed.tree.read(m_description), m_builder.read(m_description));
        VERIFY_FAILS(form.set("coolng", "air"), "The nearest is cooling");
    }

    void aNameInTheWrongCaseIsRepairedByTheFormAndByTheFix()
    {
        const std::string measurements = resnet + "/Offline/measurements.json";
        const SubmissionBuilder sound = m_builder;
        m_builder.replace(m_description, "\"cooling\"", "\"Cooling\"");
        m_builder.replace(measurements, "\"retraining\"", "\"RETRAINING\"");
        QCOMPARE(*saved(formOf(box)).fixed.tree.read(m_description), sound.read(m_description));
        const Plan fix = planned(m_builder.opened());
        QCOMPARE(*fix.fixed.tree.read(m_description), sound.read(m_description));
        QCOMPARE(*fix.fixed.tree.read(measurements), sound.read(measurements));
    }

    void valuesAreCheckedBeforeTheyAreSaved()
    {
        Form form = formOf(box);
        QVERIFY(checkForm(m_builder.opened(), form, m_progress)->empty());
        VERIFY_OK(form.set("number_of_nodes", "two"));
        VERIFY_OK(form.set("cooling", "  "));
        const FormFaults faults = orThrow(checkForm(m_builder.opened(), form, m_progress));
        VERIFY_CONTAINS(faults.at("number_of_nodes").message, "whole number");
        VERIFY_CONTAINS(faults.at("cooling").message, "empty");
    }

    void copyingLeavesWhoseSystemItIs()
    {
        m_builder.setJson(descriptionPath(rack), "/cooling", "liquid");
        m_builder.setJson(descriptionPath(rack), "/framework", "");
        Form form = formOf(box);
        QCOMPARE(formsToCopy(checked(m_builder), form), Strings{rack});
        copyFields(form, formOf(rack));
        QCOMPARE(form.field("cooling")->value, "liquid");
        QCOMPARE(form.field("framework")->value, "made up");
        QCOMPARE(form.field("system_name")->value, "box");
    }

    void oneFormServesAllScenariosAndKeepsTheirDocuments()
    {
        m_builder.remove(resnet + "/MultiStream/README.md");
        m_builder.write(resnet + "/SingleStream/README.md", "Its own.\n");
        Form form = formOf(resnet + "/Offline");
        VERIFY_OK(form.set("weight_data_types", "fp8"));
        QCOMPARE(saved(form).actions.size(), 1U);
        form.reach = Form::Reach::All;
        const Plan plan = saved(form);
        QVERIFY(plan.after.passes());
        QCOMPARE(std::ranges::count(plan.after.results, "fp8", &ResultRecord::weightDataTypes), 3);
        QCOMPARE(*plan.fixed.tree.read(resnet + "/SingleStream/README.md"), "Its own.\n");
    }

    void aFindingLeadsToItsField()
    {
        m_builder.setJson(m_description, "/cooling", "");
        const Report report = checked(m_builder);
        const auto place = formPlaceOf(report, *report.findingsAt(box).at(0));
        QCOMPARE(place.value_or(FormPlace()).subject, box);
        QCOMPARE(place.value_or(FormPlace()).item, "cooling");
    }

    void aFileThatSavingWouldLoseDoesNotOpen()
    {
        m_builder.write(m_description, "{\"cooling\": \"air\",,}");
        VERIFY_FAILS(openForm(m_builder.opened(), box), "Correct it in an editor");
    }

    void aDocumentThatChangedMeanwhileIsNotOverwritten()
    {
        Form form = formOf(resnet + "/Offline");
        form.documents.at(0).text = "Typed in the form.\n";
        m_builder.write(form.documents.at(0).path, "Typed in an editor.\n");
        VERIFY_FAILS(planForm(m_builder.opened(), form, m_progress), "has changed");
    }
};

ASSAY_TEST(PaperworkTest)
#include "paperwork_test.moc"

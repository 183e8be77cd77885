// SPDX-License-Identifier: GPL-3.0-only
#include "tests/fixtures/submission/loose_runs.h"
#include "tests/support/run_cli.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::test;

class AddingCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void runsAreAddedDescribedAndTakenBack()
    {
        const Scratch scratch;
        const std::string tree = scratch / "tree";
        const std::string pile = scratch / "pile";
        SubmissionBuilder runs("v6.0");
        scatterRuns(soundSubmission("v6.0"), llama + "/Server", runs, "a");
        VERIFY_OK(runs.writeTo(pile));
        fs::create_directory(tree);
        const auto add = [&](const Strings& more) {
            Strings arguments{"add", tree, pile, "--submitter", "Acme", "--system", "rack"};
            arguments.insert(arguments.end(), more.begin(), more.end());
            return runCli(arguments);
        };

        VERIFY_CONTAINS(add({"--in-place"}).err, "Name the model");
        QCOMPARE(add({"--model", "llama2-70b-99", "--scenario", "Servr", "--in-place"}).status, 2);
        QCOMPARE(add({"--dry-run", "--model", "llama2-70b-99", "--json", pile + "/a-accuracy/accuracy.txt"}).status, 2);
        const CliRun planned = add({"--model", "llama2-70b-99", "--scenario", "server", "--dry-run", "--json", "-"});
        QCOMPARE(planned.status, 1);
        QCOMPARE(planned.json()["actions"].size(), 5U);
        QVERIFY(fs::is_empty(tree));
        const CliRun added = add({"--model", "llama2-70b-99", "--scenario", "server", "--in-place", "--json", "-"});
        QVERIFY(added.json()["after"]["results"] == planned.json()["after"]["results"]);

        VERIFY_CONTAINS(runCli({"paperwork", tree, "--system", "rack"}).out, "The system's cooling is empty.");
        QCOMPARE(runCli({"paperwork", tree, "--system", "rack", "--set", "cooling=air"}).status, 2);
        QCOMPARE(runCli({"paperwork", tree, "--system", "rack", "--set", "cooling=air", "--in-place"}).status, 1);
        VERIFY_CONTAINS(scratch.read("tree/closed/Acme/systems/rack.json"), "\"cooling\": \"air\"");
        QCOMPARE(runCli({"undo", tree}).status, 0);
        QCOMPARE(runCli({"undo", tree}).status, 0);
        QVERIFY(fs::is_empty(tree));
    }
};

ASSAY_TEST(AddingCommandsTest)
#include "adding_commands_test.moc"

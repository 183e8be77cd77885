// SPDX-License-Identifier: GPL-3.0-only
#include "tests/ui/submission/submission_window.h"

#include <QLineEdit>

using namespace assay;
using namespace assay::test;

class ThresholdsFileTest : public QObject {
    Q_OBJECT

private slots:
    void warnsOfARegressedResultAndKeepsItValid()
    {
        const SubmissionOnDisk tree(soundSubmission());
        const auto limits = tree.write("limits.json", R"({"tables": [{"name": "last round", "passes_if": ">=",
            "keys": ["benchmark", "scenario"], "ranges": [{"specifier": "", "entries": [
                {"key": ["whisper", "Offline"], "threshold": 1e9}, {"key": ["resnet50", "Offline"], "threshold": 0}]}]}]})");
        SubmissionWindow window(tree.root());
        click(window, "Options");
        type(find<QLineEdit>(window, "Thresholds file"), limits.string());
        click(window, "Check again");
        VERIFY_CONTAINS(window.text(), "Thresholds: 2 of 6 results compared, 1 regressed.");
        VERIFY_CONTAINS(window.text(), "6 valid\n1 warning\n");
    }
};

ASSAY_TEST(ThresholdsFileTest)
#include "thresholds_file_test.moc"

// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/checks/opened_files.h"

namespace assay::submission {
namespace {

struct OpenedFile {
    std::string_view test;
    std::string_view name;
    bool judged = true; ///< Where the test is checked, that reads this file.
};

constexpr std::array<OpenedFile, 8> openedTestFiles{{{"TEST01", "performance/run_1/mlperf_log_detail.txt"},
                                                     {"TEST01", "verify_accuracy.txt"},
                                                     {"TEST04", "performance/run_1/mlperf_log_detail.txt"},
                                                     {"TEST04", "verify_accuracy.txt", false},
                                                     {"TEST06", "verify_accuracy.txt"},
                                                     {"TEST07", "verify_accuracy.txt"},
                                                     {"TEST08", "verify_accuracy.txt"},
                                                     {"TEST09", "verify_output_len.txt"}}};

void checkOpens(const Inspector& inspector, const Entry& file)
{
    std::vector<Finding> faults;
    const Inspector reader = inspector.into(faults);
    refuseFolderForFile(reader, file);
    if (file.name() == names::detailLog) {
        reader.runLog(file);
    } else {
        reader.text(file, [](std::string_view) { return false; });
    }
    for (Finding& fault : faults) {
        if (const Rule& rule = *fault.rule; fault.isError()) {
            fault.advice = "This result does not need the file, but MLCommons' checker opens it and stops. Remove it, "
                           "or copy it again from where it was made.";
            inspector.insist(rule, std::move(fault));
        }
    }
}

} // namespace

void refuseFolderForFile(const Inspector& inspector, const Entry& file)
{
    if (file.isFolder()) {
        inspector.unreadable(file, "it is a folder");
    }
}

void checkUnneededFiles(const Inspector& inspector, const ResultSubject& result)
{
    if (!inspector.round.checker.opensEveryTest) {
        return;
    }
    const bool testsChecked = inspector.isClosed() && !inspector.options.skipCompliance && !result.record.endpoints;
    for (const auto& [test, name, judged] : openedTestFiles) {
        const Entry folder = result.places.tests / test;
        if (folder.exists() && !(judged && testsChecked && std::ranges::count(result.benchmark.compliance, test) > 0)) {
            checkOpens(inspector, folder / name);
        }
    }
    if (result.record.endpoints) {
        checkOpens(inspector, result.places.result / "accuracy" / names::accuracyText);
    }
}

} // namespace assay::submission

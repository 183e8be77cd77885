// SPDX-License-Identifier: GPL-3.0-only
#include "tests/ui/submission/submission_window.h"

#include "ui/widgets/filter_edit.h"

#include <QAbstractItemModelTester>
#include <QTextEdit>
#include <nlohmann/json.hpp>

namespace assay::test {

example::SubmissionBuilder soundSubmission()
{
    example::SubmissionBuilder builder("v6.0");
    builder.addSystem("closed/Acme/results/box", "edge");
    builder.addSystem("closed/Acme/results/rack", "datacenter");
    builder.addResult(edgeModel + "/SingleStream", false, 2000);
    builder.addResult(edgeModel + "/MultiStream", false, 8000);
    builder.addResult(edgeModel + "/Offline", false, 9000);
    builder.addResult(llamaModel + "/Offline", true, 100);
    builder.addResult(llamaModel + "/Server", false, 90);
    builder.addResult(whisperResult, false, 500);
    return builder;
}

example::SubmissionBuilder faultySubmission()
{
    example::SubmissionBuilder builder = soundSubmission();
    builder.setLogValue(edgeModel + "/Offline" + performanceLog, "effective_min_duration_ms", 60'000);
    builder.remove(whisperResult + "/TEST01");
    return builder;
}

std::map<std::string, std::string> contentsOf(const fs::path& folder)
{
    std::map<std::string, std::string> contents;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        contents[entry.path().lexically_relative(folder)] = entry.is_regular_file() ? orThrow(readFile(entry)) : "";
    }
    return contents;
}

SubmissionWindow::SubmissionWindow(const fs::path& folder) : TestWindow(new ui::submission::SubmissionWorkspace)
{
    for (QAbstractItemView* each : workspace().findChildren<QAbstractItemView*>()) {
        if (std::string_view(each->model()->metaObject()->className()).starts_with("assay::")) {
            new QAbstractItemModelTester(each->model(), each->model());
        }
    }
    if (!folder.empty()) {
        drop(workspace(), {folder});
    }
}

ui::submission::SubmissionWorkspace& SubmissionWindow::workspace() const
{
    return static_cast<ui::submission::SubmissionWorkspace&>(*current());
}

std::string SubmissionWindow::card(std::string_view name) const
{
    return test::find<QTextEdit>(*this, name).toPlainText().toStdString();
}

bool SubmissionWindow::isEnabled(std::string_view button) const
{
    return test::find<QPushButton>(*this, button).isEnabled();
}

void SubmissionWindow::filter(std::string_view name, std::string_view words) const
{
    type(test::find<ui::FilterEdit>(*this, name), words);
}

void SubmissionWindow::toggleFix(std::string_view title) const
{
    QAbstractItemView& fixes = view("Fixes");
    const QModelIndex index = findRow(*fixes.model(), title);
    QVERIFY2(index.isValid(), rows("Fixes").c_str());
    fixes.scrollTo(index);
    const QRect cell = fixes.visualRect(index);
    QTest::mouseClick(fixes.viewport(), Qt::LeftButton, {}, {cell.left() + 12, cell.center().y()});
    settle();
}

void SubmissionWindow::noticeChanges() const
{
    settle();
    workspace().document().lookForChanges();
    settle();
}

} // namespace assay::test

// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "tests/ui/submission/submission_window.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::test;
using assay::ui::qs;

namespace {

/// The runs of a model of the sound submission, under names that say nothing.
example::SubmissionBuilder looseRunsOf(const std::string& model)
{
    const example::SubmissionBuilder sound = soundSubmission();
    example::SubmissionBuilder pile("v6.0");
    int number = 0;
    for (const auto& result : sound.tree().find(model)->children) {
        for (const char* part : {"performance/run_1", "accuracy", "TEST01", "TEST04", "TEST06"}) {
            if (const auto run = sound.tree().find(fmt::format("{}/{}/{}", model, result.name, part))) {
                pile.put(fmt::format("{:02}", ++number), run);
            }
        }
    }
    return pile;
}

QDialog* shownDialog(const QWidget& window)
{
    const auto dialogs = window.findChildren<QDialog*>();
    const auto shown = std::ranges::find_if(dialogs, &QWidget::isVisible);
    return shown == dialogs.end() ? nullptr : *shown;
}

/// Steps through a box's choices with the keys.
void pick(QComboBox& box, std::string_view choice)
{
    for (int step = 0; step < box.count() && box.currentText() != qs(choice); ++step) {
        QTest::keyClick(&box, Qt::Key_Down);
    }
    QCOMPARE(box.currentText(), qs(choice));
    settle();
}

void fillInForm(QDialog& form)
{
    for (QLineEdit* edit : form.findChildren<QLineEdit*>()) {
        if (edit->text().isEmpty()) {
            QTest::keyClicks(edit, qs("1"));
        }
    }
    for (QPlainTextEdit* edit : form.findChildren<QPlainTextEdit*>()) {
        QTest::keyClicks(edit, qs("# Typed"));
    }
    settle();
}

/// Opens the menu of a row of the tree, and chooses from it.
void chooseForRow(SubmissionWindow& window, std::string_view row, std::string_view item)
{
    QAbstractItemView& tree = window.view("Results tree");
    clickRow(tree, row);
    const QPoint point = tree.visualRect(tree.currentIndex()).center();
    QContextMenuEvent event(QContextMenuEvent::Mouse, point, tree.viewport()->mapToGlobal(point));
    QApplication::sendEvent(tree.viewport(), &event);
    QWidget* menu = QApplication::activePopupWidget();
    QVERIFY(menu);
    menu->hide();
    choose(*menu, item);
    menu->close();
}

} // namespace

class AddingTest : public QObject {
    Q_OBJECT

private slots:
    void aPileGoesThroughTheFormsToATreeThatPassesAndIsUndone()
    {
        const SubmissionOnDisk pile(looseRunsOf(edgeModel));
        const auto runs = contentsOf(pile.root());
        const Scratch tree;
        SubmissionWindow window(pile.root());
        answerDialog({tree.path()});
        click(window, "Add to a submission");
        QVERIFY(!window.isEnabled("Preview"));
        type(find<QLineEdit>(window, "Submitter"), "Acme");
        type(find<QLineEdit>(window, "System"), "my box");
        VERIFY_CONTAINS(window.text(), "no space");
        type(find<QLineEdit>(window, "System"), "box");
        QCOMPARE(unnamedControls(window), Strings());
        click(window, "Preview");
        VERIFY_CONTAINS(window.rows("Before and after"), "Offline |  | paperwork, new");
        QVERIFY(fs::is_empty(tree.path()));
        click(window, "Apply");
        VERIFY_CONTAINS(window.text(), "3 paperwork");

        chooseForRow(window, "box", "Edit in the form");
        QVERIFY(shownDialog(window));
        pick(find<QComboBox>(window, "status"), "available");
        pick(find<QComboBox>(window, "system_type"), "edge");
        fillInForm(*shownDialog(window));
        VERIFY_CONTAINS(visibleText(*shownDialog(window)), "complete\n");
        click(window, "Save");

        chooseForRow(window, "Offline", "Edit in the form");
        QVERIFY(shownDialog(window));
        fillInForm(*shownDialog(window));
        click(window, "Apply to all scenarios");
        click(window, "Save");
        const auto& report = window.workspace().document().snapshot()->report;
        QVERIFY2(report.passes() && report.results.size() == 3, window.text().c_str());

        for (int step = 0; step < 3; ++step) {
            click(window, "Undo");
        }
        QVERIFY(fs::is_empty(tree.path()));
        QVERIFY(contentsOf(pile.root()) == runs);
    }

    void droppedRunsAskWhatTheyDoNotTellAndReplaceOnlyWhatIsTicked()
    {
        example::SubmissionBuilder owing = soundSubmission();
        owing.remove(llamaModel + "/Server/TEST06");
        owing.addResult(llamaModel + "/Offline", true, 95);
        const SubmissionOnDisk tree(owing);
        const SubmissionOnDisk pile(looseRunsOf(llamaModel));
        SubmissionWindow window(tree.root());
        drop(window.workspace(), {pile.root()});
        type(find<QLineEdit>(window, "System"), "rack");
        const auto question = [&](std::string_view about) -> QComboBox& {
            const auto boxes = shownDialog(window)->findChildren<QComboBox*>();
            return **std::ranges::find_if(boxes,
                                          [&](QComboBox* box) { return box->accessibleName().contains(qs(about)); });
        };
        VERIFY_CONTAINS(window.text(), "Which model");
        pick(question("Which model"), "llama2-70b-99");
        VERIFY_CONTAINS(window.text(), "/06 of?");
        pick(question("/06 of?"), "Server");
        click(window, "Preview");
        VERIFY_CONTAINS(window.rows("Fixes"), "Replace the performance run");
        VERIFY_CONTAINS(window.rows("Needs you"), "Which scenario");
        click(window, "Apply");
        const auto& report = window.workspace().document().snapshot()->report;
        QVERIFY(report.passes());
        QCOMPARE(report.result(llamaModel + "/Offline")->value, [&] {
            Progress progress;
            return assay::submission::check(owing.opened(), progress)->result(llamaModel + "/Offline")->value;
        }());
    }

    void droppedRunsCanBeLookedAtAndADroppedTreeOpens()
    {
        const SubmissionOnDisk tree(soundSubmission());
        const SubmissionOnDisk other(faultySubmission());
        const SubmissionOnDisk pile(looseRunsOf(edgeModel));
        SubmissionWindow window(tree.root());
        QVERIFY(!contains(window.text(), "Add runs"));
        drop(window.workspace(), {other.root()});
        QCOMPARE(window.workspace().document().request().folder, other.root());
        drop(window.workspace(), {pile.root()});
        click(window, "Only look at the runs");
        QVERIFY(window.workspace().document().snapshot()->isPile);
    }

    void aFindingOpensTheFormAtItsField()
    {
        example::SubmissionBuilder builder = soundSubmission();
        builder.setJson("closed/Acme/systems/box.json", "/cooling", "");
        builder.setJson("closed/Acme/systems/rack.json", "/cooling", "liquid");
        const SubmissionOnDisk tree(builder);
        SubmissionWindow window(tree.root());
        clickRow(window.view("Findings"), "cooling");
        QVERIFY(!contains(window.text(), "Preview this fix"));
        click(window, "Edit in the form");
        QDialog& form = *shownDialog(window);
        QCOMPARE(form.focusWidget(), &find<QLineEdit>(form, "cooling"));
        QCOMPARE(unnamedControls(form), Strings());
        type(find<QLineEdit>(form, "number_of_nodes"), "two");
        VERIFY_CONTAINS(visibleText(form), "is not a whole number");
        QTest::keyClick(&find<QComboBox>(form, "Copy from"), Qt::Key_Down);
        settle();
        QCOMPARE(find<QLineEdit>(form, "cooling").text(), qs("liquid"));
        answerDialog({});
        click(form, "Cancel");
        QVERIFY(form.isVisible());
        pick(find<QComboBox>(form, "system_type"), "datacenter,edge");
        QTest::keyClick(&find<QComboBox>(form, "system_type"), Qt::Key_Up);
        click(form, "Save");
        QVERIFY(window.workspace().document().snapshot()->report.passes());

        chooseForRow(window, "box", "Copy the path");
        QCOMPARE(ui::toPath(QApplication::clipboard()->text()), tree.root() / "closed/Acme/results/box");
    }

    void thePreviewDoesNotAmbush()
    {
        const SubmissionOnDisk tree(faultySubmission());
        {
            SubmissionWindow window(tree.root());
            click(window, "Preview fixes");
            QVERIFY(!contains(window.text(), "moved to open"));
            window.toggleFix("Infer Offline");
            press(window, "Esc");
            clickRow(window.view("Findings"), "TEST01");
            click(window, "Preview this fix");
            VERIFY_CONTAINS(window.text(), "1 moved to open");
            QCOMPARE(std::ranges::count_if(window.workspace().document().preview()->plan.actions,
                                           &assay::submission::Action::selected),
                     1);
            for (const QLabel* label : window.findChildren<QLabel*>()) {
                const auto* chip = dynamic_cast<const ui::Chip*>(label);
                QVERIFY2(!chip || !chip->isVisible() || chip->status() != ui::Status::Good, qPrintable(label->text()));
            }
        }
        TestWindow again(new ui::submission::SubmissionWorkspace, TestWindow::Settings::Kept);
        drop(*again.current(), {tree.root()});
        click(again, "Preview fixes");
        const QModelIndex inference = findRow(*find<QAbstractItemView>(again, "Fixes").model(), "Infer Offline");
        QVERIFY(inference.isValid());
        QCOMPARE(inference.data(Qt::CheckStateRole).toInt(), Qt::Unchecked);
    }
};

ASSAY_TEST(AddingTest)
#include "adding_test.moc"

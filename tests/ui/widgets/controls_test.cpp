// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/resource.h"
#include "tests/ui/support/drive.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QAction>
#include <QClipboard>
#include <QSignalSpy>
#include <QTextDocument>
#include <QTreeWidget>

#include <cmath>

using namespace assay;
using namespace assay::test;
using namespace assay::ui;

namespace {

/// As WCAG 2 defines it.
double contrastOf(const QColor& a, const QColor& b)
{
    const auto luminance = [](const QColor& c) {
        const auto linear = [](double v) { return v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4); };
        return 0.2126 * linear(c.redF()) + 0.7152 * linear(c.greenF()) + 0.0722 * linear(c.blueF()) + 0.05;
    };
    return std::max(luminance(a), luminance(b)) / std::min(luminance(a), luminance(b));
}

} // namespace

class ControlsTest : public QObject {
    Q_OBJECT

private slots:
    void everyInkIsReadableInBothThemes()
    {
        for (const Theme theme : {Theme::Dark, Theme::Light}) {
            applyTheme(theme);
            for (int ink = static_cast<int>(Colour::Text); ink <= static_cast<int>(Colour::Candidate); ++ink) {
                QCOMPARE_GE(contrastOf(colour(static_cast<Colour>(ink)), colour(Colour::Surface)), 4.5);
            }
            QCOMPARE_GE(contrastOf(colour(Colour::OnAccent), colour(Colour::Accent)), 4.5);
            QVERIFY(!qApp->styleSheet().section(qs("*/"), 1).contains(u'@'));
        }
    }

    void everyIconDrawsSomething()
    {
        QVERIFY(!resourceNames("icons").empty());
        for (const std::string& file : resourceNames("icons")) {
            const QImage drawn = icon(file.substr(0, file.find('.'))).pixmap(32, 32).toImage();
            QImage blank = drawn;
            blank.fill(Qt::transparent);
            QVERIFY2(drawn != blank, file.c_str());
        }
    }

    void markupStaysText()
    {
        const QString name = qs("<b>x</b> & y");
        QTextDocument tip;
        tip.setHtml(plainToolTip(name));
        QCOMPARE(tip.toPlainText(), name);
        QCOMPARE(std::unique_ptr<QLabel>(paragraphLabel(name))->textFormat(), Qt::PlainText);
        QCOMPARE(Chip(Status::Good, name).textFormat(), Qt::PlainText);
        QCOMPARE(plainCaption(name), qs("<b>x</b> && y"));
    }

    void aFilterWaitsForAPauseAndDrivesItsList()
    {
        auto* list = new QTreeWidget;
        setUpTable(list, qs("List"));
        list->setColumnCount(2);
        list->addTopLevelItems({new QTreeWidgetItem({qs("a"), qs("1")}), new QTreeWidgetItem({qs("b"), qs("2")})});
        list->setCurrentItem(list->topLevelItem(0));
        auto* filter = new FilterEdit(qs("Filter"), list);
        const std::unique_ptr<QWidget> page(widgetOf(column({filter, list})));
        page->show();
        QVERIFY(QTest::qWaitForWindowActive(page.get()));

        QSignalSpy told(filter, &FilterEdit::filterChanged);
        filter->setText(qs("a"));
        filter->setText(qs("ab"));
        QCOMPARE(told.size(), 0);
        QTRY_COMPARE(told.size(), 1);
        QTest::keyClick(filter, Qt::Key_Down);
        QTest::keyClick(filter, Qt::Key_Escape);
        QCOMPARE(told.last(), QVariantList{QString()});
        list->setFocus();
        press(*page, "Ctrl+C");
        QCOMPARE(QApplication::clipboard()->text(), qs("b\t2"));
    }

    void anOfferMayReplaceItsOwnBanner()
    {
        Banner banner;
        banner.showMessage(Status::Warning, qs("First"),
                           {{qs("Go on"), [&] { banner.showMessage(Status::Good, qs("Second")); }}});
        click(banner, "Go on");
        QCOMPARE(visibleText(banner), "Second\n");
        click(banner, "Dismiss");
        QVERIFY(banner.isHidden());
    }

    void aButtonFollowsItsAction()
    {
        QWidget page;
        int triggered = 0;
        QAction* action = addCommand(&page, qs("Run"), "play", "F9", [&] { ++triggered; });
        QPushButton* follower = actionButton(action);
        page.setLayout(row({follower}));
        page.show();
        click(page, "Run");
        QCOMPARE(triggered, 1);
        VERIFY_CONTAINS(follower->toolTip().toStdString(), "Run (F9)");
        action->setEnabled(false);
        QVERIFY(!follower->isEnabled());
        action->setVisible(false);
        QVERIFY(follower->isHidden());
    }
};

ASSAY_TEST(ControlsTest)
#include "controls_test.moc"

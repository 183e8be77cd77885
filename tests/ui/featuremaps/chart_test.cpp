// SPDX-License-Identifier: GPL-3.0-only
#include "tests/support/test.h"
#include "ui/widgets/chart.h"

#include <cmath>

using namespace assay::ui;

class ChartTest : public QObject {
    Q_OBJECT
private slots:
    void thinningKeepsSpikes()
    {
        std::vector<QPointF> points;
        points.reserve(100'000);
        for (int x = 0; x < 100'000; ++x) {
            points.emplace_back(x, int(x == 777) - int(x == 778));
        }
        const std::vector<QPointF> kept = thinned(points, 50);
        QCOMPARE(kept.size(), 102U);
        QVERIFY(std::ranges::is_sorted(kept, {}, &QPointF::x));
        QCOMPARE(std::ranges::max(kept, {}, &QPointF::y), QPointF(777, 1));
        QCOMPARE(std::ranges::min(kept, {}, &QPointF::y), QPointF(778, -1));
    }

    void whatALogAxisCannotPlaceMovesNothingElse()
    {
        Chart chart;
        chart.setData(
            {.y = {.logarithmic = true}, .series = {{{}, {{0, 0}, {1, NAN}, {2, 5}, {3, INFINITY}, {4, 50}}}}});
        QCOMPARE(chart.data().series[0].points, (std::vector<QPointF>{{2, 5}, {4, 50}}));
    }

    void narrowBarsFillTheAxis()
    {
        Chart chart;
        chart.setData({.series = {{{}, {{0.001, 1}, {0.002, 2}, {0.004, 1}}, ChartSeries::Style::Bars}}});
        QVERIFY(chart.visibleRange().holds(0.0005) && chart.visibleRange().holds(0.0045));
        QVERIFY(chart.visibleRange().size() < 0.005);
    }

    void ticksAreRound()
    {
        const auto labels = [](const ChartAxis& axis, ChartRange range) {
            QStringList texts;
            for (const ChartTick& tick : chartTicks(axis, range, 4)) {
                texts.append(tick.label);
            }
            return texts.join(u' ');
        };
        QCOMPARE(labels({}, {0.03, 0.37}), u"0.1 0.2 0.3");
        QCOMPARE(labels({.wholeNumbers = true}, {-0.5, 1.5}), u"0 1");
        QCOMPARE(labels({.logarithmic = true}, {-2.2, 1.1}), u"0.01 0.1 1 10");
        QCOMPARE(chartTicks({}, {-187, 138}, 2).size(), 3U);
    }

    void aDragZoomsAndAClickPicks()
    {
        Chart chart;
        chart.resize(600, 200);
        chart.show();
        chart.setData({.series = {{{}, {{0, 1}, {10, 2}, {20, 3}, {100, 4}}}}});
        QTest::mousePress(&chart, Qt::LeftButton, {}, chart.positionOf(5));
        QTest::mouseMove(&chart, chart.positionOf(25));
        QTest::mouseRelease(&chart, Qt::LeftButton, {}, chart.positionOf(25));
        QCOMPARE(std::round(chart.visibleRange().low), 5);
        QCOMPARE(std::round(chart.visibleRange().high), 25);
        QVERIFY(!chart.selected());

        QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.positionOf(18));
        QCOMPARE(chart.selected(), 20);
        QTest::keyClick(&chart, Qt::Key_Right);
        QVERIFY(chart.visibleRange().holds(100));
        QTest::keyClick(&chart, Qt::Key_F);
        QVERIFY(chart.visibleRange().holds(0));
    }
};

ASSAY_TEST(ChartTest)
#include "chart_test.moc"

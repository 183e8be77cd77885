// SPDX-License-Identifier: GPL-3.0-only
#include "tests/ui/featuremaps/desk.h"
#include "ui/featuremaps/document.h"

#include <QTabBar>

#include <cmath>

using namespace assay;
using namespace assay::test;
using namespace assay::ui::featuremaps;

namespace {

tensors::DumpPtr dumpWith(Layers layers, tensors::Order order = tensors::Order::AsSaved)
{
    return std::make_shared<tensors::Dump>(tensors::Dump{.order = order, .layers = std::move(layers)});
}

/// Channel 2 is too large by a quarter in the layers from `first` to `last`.
Layers wrongIn(int first, int last)
{
    return smallNetwork([=](int layer, int index, float value) {
        return layer >= first && layer <= last && index / 48 == 2 ? value * 1.25F : value;
    });
}

} // namespace

/// What the workspace shows only when it applies.
class VerdictsTest : public QObject {
    Q_OBJECT
private slots:
    void eachVerdictHasItsColourAndItsNextStep()
    {
        Desk desk;
        std::set<QRgb> inks;
        const auto outcome = [&] {
            auto& bar = find<QAbstractButton>(desk.window, "diagnosis");
            inks.insert(bar.grab().toImage().pixel(bar.width() - 6, bar.height() / 2));
            const compare::Diagnosis& diagnosis = desk.workspace->findChild<Document*>()->study()->comparison.diagnosis;
            return fmt::format("{}: {}", verdictName(diagnosis.verdict),
                               find<QPushButton>(desk.window, "nextStep").text().toStdString());
        };
        const auto against = [&](const Layers& candidate) {
            desk.compare(smallNetwork(), candidate);
            return outcome();
        };
        QCOMPARE(against(smallNetwork()), "agree: Save a report…");
        QCOMPARE(against(wrongIn(1, 3)), "diverges: Show the layer");
        QCOMPARE(against(wrongIn(0, 3)), "input-differs: Show the input");
        QCOMPARE(against(wrongIn(1, 1)), "stale: Show the layer");
        desk.open({{dumpWith(smallNetwork(), tensors::Order::None), dumpWith(wrongIn(1, 3), tensors::Order::None)}});
        QVERIFY(outcome().starts_with("order-unknown"));
        QCOMPARE(against({layerOf("p", {5}, scattered), layerOf("q", {7}, scattered)}), "unpaired: Pair the layers");
        QCOMPARE(inks.size(), 6U);
        click(desk.window, "Pair the layers");
        QCOMPARE(desk.rows("Pairs").size(), 4U);
    }

    void foldersOfInputsArePooledAndLeadToTheWorst()
    {
        Desk desk;
        for (const std::string input : {"cat", "dog", "owl"}) {
            for (const std::string side : {"ref", "dev"}) {
                fs::create_directories(desk.folder / side);
                const float gain = side == "ref" ? 1 : input == "dog" ? 1.5F : 1.05F;
                desk.write(fmt::format("{}/{}.npz", side, input), smallNetwork([&](int layer, int, float value) {
                               return value * float(input[0]) * (layer >= 2 ? gain : 1);
                           }));
            }
        }
        desk.open({desk.folder / "ref", desk.folder / "dev"});
        VERIFY_CONTAINS(visibleText(desk.window), "3 inputs");
        QCOMPARE(desk.cell("relu", "Worst input"), std::string("dog"));
        QCOMPARE(desk.label("pickedVerdict"), std::string("fail"));
        const ui::ChartSeries spread = desk.plot().data().series.at(1);
        QCOMPARE(spread.style, ui::ChartSeries::Style::Spread);
        QCOMPARE((std::vector(spread.points.end() - 2, spread.points.end())), (std::vector<QPointF>{{3, 0}, {3, 100}}));

        desk.select("Input in view", "owl");
        QCOMPARE(desk.label("pickedVerdict"), std::string("pass"));
        VERIFY_CONTAINS(desk.label("layerFigures"), "SNR 26.0 dB");
        const QModelIndex cell = desk.table().model()->index(3, 3);
        QTest::mouseClick(desk.table().viewport(), Qt::LeftButton, {}, desk.table().visualRect(cell).center());
        settle();
        QCOMPARE(desk.label("layerName"), std::string("out"));
        QCOMPARE(find<QComboBox>(desk.window, "Input in view").currentText(), u"dog");
        QCOMPARE(desk.plot().data().series.back().name, u"dog");

        answerDialog({desk.folder / "dev/owl.npz"});
        choose(desk.window, "CSV table");
        QVERIFY(desk.folder.read("dev/owl.npz").starts_with("PK"));
    }

    void errorsShowInSteps()
    {
        Desk desk;
        Layers codes = smallNetwork([](int, int, float value) { return std::round(value * 64) / 64; });
        for (tensors::Layer& layer : codes) {
            layer.quantisedBits = 8;
            layer.step = 1.0 / 64;
        }
        desk.open({{dumpWith(smallNetwork()), dumpWith(codes)}});
        QVERIFY(std::abs(std::stod(desk.cell("conv", "Steps")) - 0.29) < 0.03);
        QCOMPARE(std::abs(std::stod(desk.label("pickedSteps"))), 0.5);
        click(desk.window, "Steps");
        QVERIFY(std::abs(desk.plot().data().series[0].points[1].y() - 0.29) < 0.03);

        desk.compare(smallNetwork(), wrongIn(1, 3));
        QCOMPARE(desk.cell("conv", "Steps"), std::string("no such column"));
        VERIFY_CONTAINS(desk.plot().data().series[0].name.toStdString(), "Error rate");
    }

    void aPageHasATabOnlyWhileItApplies()
    {
        Desk desk;
        desk.workspace->addPage(
            {.title = QStringLiteral("Faults"),
             .applies = [](const Study& study) { return study.comparison.diagnosis.startsAt.has_value(); },
             .make = [](Document&) { return new QLabel(QStringLiteral("My page")); }});
        desk.compare(smallNetwork(), wrongIn(1, 3));
        auto& tabs = find<QTabBar>(desk.window, "Pages");
        click(desk.window, "Faults");
        VERIFY_CONTAINS(visibleText(desk.window), "My page");
        click(desk.window, "Show the layer");
        QCOMPARE(desk.label("layerName"), std::string("conv"));
        press(desk.window, "P");
        QCOMPARE(tabs.tabText(tabs.currentIndex()), u"Faults");
        desk.compare(smallNetwork(), smallNetwork());
        QVERIFY(!tabs.isVisible() && desk.table().isVisible());
    }
};

ASSAY_TEST(VerdictsTest)
#include "verdicts_test.moc"

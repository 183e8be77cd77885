// SPDX-License-Identifier: GPL-3.0-only
#include "core/example/example_network.h"
#include "tests/ui/featuremaps/desk.h"
#include "ui/featuremaps/input/files.h"
#include "ui/widgets/strings.h"

#include <QHeaderView>
#include <QLayout>
#include <QTreeWidget>

#include <cmath>

using namespace assay;
using namespace assay::test;

namespace {

/// From "conv" on, channel 2 is too large by a quarter.
float withFaultyChannel(int layer, int index, float value)
{
    return layer >= 1 && index / 48 == 2 ? value * 1.25F : value;
}

} // namespace

class OverviewTest : public QObject {
    Q_OBJECT
private slots:
    void theHeadlineLeadsToAValue()
    {
        Desk desk;
        // Without a runtime, the example is a float16 dump.
        ui::featuremaps::chooseRuntime(ui::fromPath(desk.folder / "absent.so"));
        click(desk.window, "Open the example");
        VERIFY_CONTAINS(desk.diagnosis(), "block2/conv1, channel 11");
        VERIFY_CONTAINS(visibleText(desk.window), "made-up");
        QCOMPARE(unnamedControls(desk.window), Strings());

        clickRow(desk.table(), "stem/relu");
        QCOMPARE(desk.label("layerName"), std::string("stem/relu"));
        click(desk.window, desk.diagnosis());
        QCOMPARE(desk.label("layerName"), std::string(example::faultyLayer));

        const auto values = [](example::Variant variant) {
            const auto maps = example::runNetwork(variant);
            return std::ranges::find(maps, example::faultyLayer, &example::FeatureMap::name)->values;
        };
        const std::vector<float> a = values(example::Variant::Reference);
        const std::vector<float> b = values(example::Variant::Converted);
        std::vector<float> errors(a.size());
        std::ranges::transform(a, b, errors.begin(), [](float x, float y) { return std::abs(x - y); });
        const auto worst = std::ranges::max_element(errors) - errors.begin();

        click(desk.window, "Worst");
        auto& list = find<QTreeWidget>(desk.window, "Worst values");
        clickRow(list, list.topLevelItem(3)->text(0).toStdString());
        const std::string index = fmt::format("[0, 11, {}, {}]", worst / 48 % 48, worst % 48);
        QVERIFY(desk.label("pickedIndex") != index);
        clickRow(list, list.topLevelItem(0)->text(0).toStdString());
        QCOMPARE(desk.label("pickedIndex"), index);
        QCOMPARE(desk.label("pickedReference"), fmt::format("{:.7g}", a[worst]));
        QCOMPARE(desk.label("pickedCandidate"), fmt::format("{:.5g}", b[worst]));
        QCOMPARE(desk.label("pickedVerdict"), std::string("fail"));
    }

    void thePlotAndTheTableFollowEachOther()
    {
        Desk desk;
        desk.compare(smallNetwork(), smallNetwork(withFaultyChannel));
        QCOMPARE(desk.plot().data().series[0].points, (std::vector<QPointF>{{0, 0}, {1, 25}, {2, 25}, {3, 25}}));
        QCOMPARE(desk.marks("Suspect"), std::vector<double>{1});
        QCOMPARE(desk.plot().selected(), 1);

        QTest::mouseClick(&desk.plot(), Qt::LeftButton, {}, desk.plot().positionOf(3));
        QCOMPARE(desk.table().currentIndex().data().toString(), u"out");
        VERIFY_CONTAINS(desk.plot().hoverText().toStdString(), "out\nError rate 25.00%");
        clickRow(desk.table(), "relu");
        QCOMPARE(desk.plot().selected(), 2);

        auto& drops = find<QTreeWidget>(desk.window, "Largest drops");
        clickRow(drops, "conv");
        QCOMPARE(desk.plot().selected(), 1);
        VERIFY_CONTAINS(desk.label("pickedIndex"), "[0, 2, ");
    }

    void theTableSortsAndFilters()
    {
        Desk desk;
        Layers candidate =
            smallNetwork([](int layer, int index, float value) { return index < 9 * layer ? -value : value; });
        candidate.erase(candidate.begin() + 1);
        desk.compare(smallNetwork(), candidate);
        clickRow(desk.table(), "relu");

        QHeaderView& header = *desk.table().horizontalHeader();
        const auto sortByErrors = [&] {
            QTest::mouseClick(header.viewport(), Qt::LeftButton, {}, {header.sectionPosition(1) + 20, 8});
            return desk.rows();
        };
        QCOMPARE(sortByErrors(), (Strings{"in", "relu", "out", "conv"}));
        QCOMPARE(sortByErrors(), (Strings{"out", "relu", "in", "conv"}));
        QCOMPARE(desk.table().currentIndex().data().toString(), u"relu");
        QCOMPARE(sortByErrors(), (Strings{"in", "conv", "relu", "out"}));

        click(desk.window, "Problems only");
        QCOMPARE(desk.rows(), (Strings{"conv", "relu", "out"}));
        press(desk.window, "Ctrl+F");
        type(*desk.window.focusWidget(), "OU");
        QCOMPARE(desk.rows(), Strings{"out"});
        QCOMPARE(desk.label("layerName"), std::string("relu"));
    }

    void whatHasNoPlaceOnTheAxisHasAMarker()
    {
        Desk desk;
        const auto flat = [](const char* name, float value, int count = 4) {
            return layerOf(name, {count}, [=](int) { return value; });
        };
        desk.compare(
            {flat("same", 1), flat("off", 1), flat("gone", 1), flat("longer", 1), flat("inf", 1), flat("nan", 1)},
            {flat("same", 1), flat("off", 2), flat("longer", 1, 5), flat("inf", INFINITY), flat("nan", NAN)});
        for (const char* figure : {"Error rate", "SNR", "Largest error"}) {
            click(desk.window, figure);
            QCOMPARE(desk.marks("No error"), std::vector<double>{0});
            QCOMPARE(desk.marks("Missing"), std::vector<double>{2});
            QCOMPARE(desk.marks("Not comparable"), std::vector<double>{3});
            QCOMPARE(desk.marks("Inf"), std::vector<double>{4});
            QCOMPARE(desk.marks("NaN"), std::vector<double>{5});
        }
        QVERIFY(desk.plot().data().y.logarithmic);
        QCOMPARE(desk.plot().data().series[0].points, (std::vector<QPointF>{{1, 1}}));
        click(desk.window, "Log scale");
        QCOMPARE(desk.plot().data().series[0].points, (std::vector<QPointF>{{0, 0}, {1, 1}}));

        QCOMPARE(desk.cell("nan", "Errors"), std::string("–"));
        QCOMPARE(desk.cell("gone", "Note"), std::string("missing"));
        QCOMPARE(desk.cell("longer", "Note"), std::string("size differs"));
        VERIFY_CONTAINS(modelText(*find<QTreeWidget>(desk.window, "Largest drops").model()), "inf |  | first Inf");
        for (const std::string& name : desk.rows()) {
            QTest::keyClick(&desk.plot(), name == "same" ? Qt::Key_Home : Qt::Key_Right);
            settle();
            QCOMPARE(desk.label("layerName"), name);
            QCOMPARE(desk.label("pickedReference"), std::string("1"));
        }
    }

    void theCurveHasAGapWhereAllIsNan()
    {
        Desk desk;
        desk.compare(smallNetwork(),
                     smallNetwork([](int layer, int, float value) { return layer == 2 ? NAN : value; }));
        QCOMPARE(desk.plot().data().series.at(0).points, (std::vector<QPointF>{{0, 0}, {1, 0}}));
        QCOMPARE(desk.plot().data().series.at(1).points, (std::vector<QPointF>{{3, 0}}));
    }

    void theNewestToleranceWins()
    {
        Desk desk;
        desk.compare(smallNetwork(), smallNetwork(withFaultyChannel));
        desk.enter("Tolerance", "25,5");
        QCOMPARE(desk.cell("conv", "Errors"), std::string("0%"));
        QCOMPARE(desk.label("pickedVerdict"), std::string("pass"));

        QWidget& box = find<QWidget>(desk.window, "Tolerance");
        QTest::keyClick(&box, Qt::Key_Up);
        QTest::keyClick(&box, Qt::Key_Down);
        settle();
        QCOMPARE(box.property("value").toDouble(), 20);
        QCOMPARE(desk.cell("conv", "Errors"), std::string("25.00%"));
        desk.enter("Absolute tolerance", "0.6");
        QCOMPARE(desk.cell("conv", "Errors"), std::string("0%"));
    }

    void aBaselineShowsAFaultThatHidesInNoise()
    {
        Desk desk;
        const auto noisy = [](float atRelu) {
            return smallNetwork([=](int layer, int index, float value) {
                return value + (scattered(index + 5000) - 1.5F) * 0.01F * (layer >= 2 ? atRelu : 1) *
                                   std::pow(2.0F, float(layer));
            });
        };
        const auto clean = [](Layers layers) {
            layers[0] =
                smallNetwork([](int, int index, float value) { return value + (scattered(index) - 1.5F) * 0.005F; })[0];
            return layers;
        };
        desk.compare(smallNetwork(), clean(noisy(2)));
        QCOMPARE(desk.marks("Suspect"), std::vector<double>());
        answerDialog({desk.write("good.npz", clean(noisy(1)))});
        choose(desk.window, "Add a baseline");
        QCOMPARE(desk.plot().data().series.size(), 2U);
        QCOMPARE(desk.plot().data().series[1].points.size(), 4U);
        QCOMPARE(desk.marks("Suspect"), std::vector<double>{2});
        QCOMPARE(desk.label("layerName"), std::string("relu"));
        choose(desk.window, "Remove the baseline");
        QCOMPARE(desk.plot().data().series.size(), 1U);
    }

    void reportsAndPicturesAreSaved()
    {
        Desk desk;
        desk.compare(smallNetwork(), smallNetwork(withFaultyChannel));
        const auto saved = [&](const char* command, const char* name) {
            answerDialog({desk.folder / name});
            choose(desk.window, command);
            return desk.folder.read(name);
        };
        VERIFY_CONTAINS(saved("CSV table", "a.csv"), "\nconv,");
        VERIFY_CONTAINS(saved("JSON", "a.json"), "\"layer\": \"conv\"");
        VERIFY_CONTAINS(saved("HTML report", "a.html"), "channel 2");
        VERIFY_CONTAINS(desk.banner(), "a.html");
        QCOMPARE(QImage::fromData(saved("The plot as PNG", "plot.png")).size(), desk.plot().size() * 2);
        QVERIFY(QImage::fromData(saved("The layer as PNG", "layer.png")).width() > 600);

        answerDialog({desk.folder / "absent/a.csv"});
        choose(desk.window, "CSV table");
        VERIFY_CONTAINS(desk.banner(), "No such file or directory");
    }

    void thePageFitsASmallScreenBesideADock()
    {
        Desk desk;
        tensors::Dump candidate{.layers = smallNetwork(withFaultyChannel), .notes = {"Something was assumed."}};
        desk.open({{std::make_shared<tensors::Dump>(tensors::Dump{.layers = smallNetwork()}),
                    std::make_shared<tensors::Dump>(candidate)}});
        VERIFY_CONTAINS(desk.banner(), "Something was assumed.");
        desk.window.resize(980, 700);
        settle();
        QCOMPARE(desk.window.size(), QSize(980, 700));
        QCOMPARE(QLayout::closestAcceptableSize(&desk.window, {980, 700}), QSize(980, 700));
        QVERIFY(desk.window.rect().contains(desk.table().mapTo(&desk.window, desk.table().rect().bottomLeft())));
    }

    void markupInNamesStaysText()
    {
        Desk desk;
        desk.compare({layerOf("<b>x</b>", {4}, scattered)}, {layerOf("<b>x</b>", {4}, [](int) { return 5; })});
        QCOMPARE(desk.rows(), Strings{"<b>x</b>"});
        VERIFY_CONTAINS(desk.table().model()->index(0, 0).data(Qt::ToolTipRole).toString().toStdString(), "&lt;b&gt;x");
        for (const QLabel* label : desk.window.findChildren<QLabel*>()) {
            QVERIFY(!label->text().contains(u"<b>") || label->textFormat() == Qt::PlainText);
        }
    }

    void aSpikeAmongThirtyThousandLayersIsFound()
    {
        Desk desk;
        tensors::Dump reference;
        tensors::Dump candidate;
        for (int layer = 0; layer < 30'000; ++layer) {
            reference.layers.push_back(layerOf(fmt::format("layer{}", layer), {4}, scattered));
            candidate.layers.push_back(layer == 20'123 ? layerOf("layer20123", {4}, [](int) { return 9; })
                                                       : reference.layers.back());
        }
        desk.open({{std::make_shared<tensors::Dump>(reference), std::make_shared<tensors::Dump>(candidate)}});
        QCOMPARE(desk.table().model()->rowCount(), 30'000);
        QCOMPARE(desk.marks("Suspect"), std::vector<double>{20'123});
        QVERIFY(desk.table().viewport()->rect().contains(desk.table().visualRect(desk.table().currentIndex())));
        QCOMPARE(desk.table().currentIndex().row(), 20'123);
    }
};

ASSAY_TEST(OverviewTest)
#include "overview_test.moc"

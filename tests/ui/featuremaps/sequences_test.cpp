// SPDX-License-Identifier: GPL-3.0-only
#include "tests/ui/featuremaps/desk.h"
#include "ui/featuremaps/document.h"
#include "ui/featuremaps/layer/heat_maps.h"
#include "ui/featuremaps/overview/token_map.h"
#include "ui/widgets/strings.h"

#include <cmath>
#include <random>

using namespace assay;
using namespace assay::test;
using namespace assay::ui::featuremaps;

namespace {

constexpr int tokens = 24;
constexpr int firstWrongToken = 16;
constexpr int faultyLayer = 3;

int widthOf(int layer)
{
    return layer % 2 == 0 ? 32 : 64;
}

/// Six layers of tokens by features. With the fault, the late tokens go wrong from one layer on.
Layers sequenceModel(const std::string& prefix, bool faulty)
{
    Layers layers;
    for (int layer = 0; layer < 6; ++layer) {
        std::mt19937 random(layer);
        const auto next = [&] { return float(random() % 20'001) / 10'000 - 1; };
        layers.push_back(layerOf(
            prefix + std::to_string(faulty ? 40 + 7 * layer : layer), {1, tokens, widthOf(layer)}, [&](int index) {
                const float value = next();
                const float error = 0.2F * next();
                return faulty && layer >= faultyLayer && index / widthOf(layer) >= firstWrongToken ? value + error
                                                                                                   : value;
            }));
    }
    return layers;
}

Layers renamedAs(Layers layers, const Layers& others)
{
    for (std::size_t i = 0; i < layers.size(); ++i) {
        layers[i].name = others[i].name;
    }
    return layers;
}

LayerInspection& inspectionOf(const Desk& desk)
{
    return desk.workspace->findChild<Document*>()->inspection();
}

} // namespace

class SequencesTest : public QObject {
    Q_OBJECT

    const Layers m_reference = sequenceModel("model.layers.", false);

private slots:
    void twoUnrelatedSetsOfNamesLeadToAToken()
    {
        Desk desk;
        drop(*desk.workspace,
             {desk.write("device.npz", sequenceModel("/graph/Op_", true)), desk.write("reference.npz", m_reference)});
        VERIFY_CONTAINS(desk.diagnosis(), "model.layers.3");
        VERIFY_CONTAINS(desk.diagnosis(), "token 16");
        QCOMPARE(unnamedControls(desk.window), Strings());

        click(desk.window, "Show the layer");
        VERIFY_CONTAINS(desk.plot().data().series[0].name.toStdString(), "SNR of the worst part");
        QCOMPARE(desk.label("directions"), std::string("Token down, feature across"));
        const LayerInspection& inspection = inspectionOf(desk);
        QVERIFY(inspection.picked()->row >= firstWrongToken);
        QCOMPARE(inspection.profiles(false).rows[firstWrongToken - 1], 0);
        QVERIFY(inspection.profiles(false).rows[firstWrongToken] > 0.6);

        auto& maps = find<HeatMaps>(desk.window, "Heat maps");
        const auto marked = [&](int token) {
            const int left = maps.positionOf({token, 0}, 0).x() - int(maps.viewport().cellSize().width() / 2);
            return maps.grab().toImage().pixelColor(left - 2, maps.positionOf({token, 0}, 0).y()) ==
                   ui::colour(ui::Colour::Error);
        };
        QVERIFY(marked(20) && !marked(7));

        click(desk.window, "By token");
        auto& map = find<TokenMap>(desk.window, "Map of layers and tokens");
        const auto lightness = [&](int layer, int token) {
            return qGray(map.grab().toImage().pixel(map.positionOf(layer, token)));
        };
        QVERIFY(lightness(4, 20) > 150 && lightness(4, 5) < 20 && lightness(1, 20) < 20);
        QTest::mouseClick(&map, Qt::LeftButton, {}, map.positionOf(4, 19));
        settle();
        QCOMPARE(desk.label("layerName"), std::string("model.layers.4"));
        VERIFY_CONTAINS(desk.label("pickedIndex"), "[0, 19, ");
        QTest::keyClick(&map, Qt::Key_Down);
        QTest::keyClick(&map, Qt::Key_Right);
        settle();
        VERIFY_CONTAINS(desk.label("pickedIndex"), "[0, 20, ");
        VERIFY_CONTAINS(map.caption().toStdString(), "Token 20");
        VERIFY_CONTAINS(map.caption().toStdString(), "model.layers.5");
    }

    void aSliceLeavesTokensOut()
    {
        Desk desk;
        desk.compare(m_reference, renamedAs(sequenceModel("", true), m_reference));
        press(desk.window, "Ctrl+L");
        desk.enter("Slice", "nonsense=3");
        VERIFY_CONTAINS(desk.label("sliceHint"), "nonsense");
        desk.enter("Slice", "token=:16");
        QCOMPARE(desk.cell("model.layers.3", "SNR"), std::string("exact"));
        VERIFY_CONTAINS(visibleText(desk.window), "Not judged");
        QVERIFY(inspectionOf(desk).finestCell({16, 0})->leftOut && !inspectionOf(desk).finestCell({15, 0})->leftOut);
        click(desk.window, "Judge all");
        QVERIFY(desk.cell("model.layers.3", "SNR") != "exact");
        QVERIFY(!desk.window.findChild<QLabel*>(QStringLiteral("sliceHint"))->isVisible());
    }

    void aMaskTakesNoPartInTheColours()
    {
        const auto scores = [](float mask, float gain) {
            return Layers{
                layerOf("scores", {1, 2, 8, 8}, [=](int i) { return i % 8 > i / 8 % 8 ? mask : gain * scattered(i); })};
        };
        Desk desk;
        desk.compare(scores(-INFINITY, 1), scores(-1e4F, 1.01F));
        auto& maps = find<HeatMaps>(desk.window, "Heat maps");
        QCOMPARE(maps.grab().toImage().pixel(maps.positionOf({1, 6}, 2)), leftOutColour);
        QVERIFY(desk.workspace->findChild<Document*>()->colouring().scale(Pane::Candidate).range.low >= 1);
        QCOMPARE(desk.label("pickedVerdict"), std::string("pass"));
        QCOMPARE(desk.cell("scores", "Errors"), std::string("0%"));
        QCOMPARE(desk.marks("Inf"), std::vector<double>());
        QTest::mouseClick(&maps, Qt::LeftButton, {}, maps.positionOf({1, 6}, 0));
        settle();
        QCOMPARE(desk.label("pickedDifference"), std::string("not judged"));
    }

    void noNumberOfTheReadoutIsCut()
    {
        Desk desk;
        desk.compare({layerOf("x", {2, 12, 128, 64}, [](int i) { return -1.2345678e-15F * scattered(i); })},
                     {layerOf("x", {2, 12, 128, 64}, [](int i) { return -1.3345678e-15F * scattered(i); })});
        for (const char* name :
             {"pickedIndex", "pickedReference", "pickedCandidate", "pickedDifference", "pickedVerdict"}) {
            const auto& label = find<QLabel>(desk.window, name);
            QVERIFY2(label.fontMetrics().horizontalAdvance(label.text()) <= label.width(), name);
        }
        QVERIFY(desk.label("pickedReference").starts_with("-2.") && desk.label("pickedReference").ends_with("e-15"));
    }
};

ASSAY_TEST(SequencesTest)
#include "sequences_test.moc"

// SPDX-License-Identifier: GPL-3.0-only
#include "tests/ui/featuremaps/desk.h"
#include "ui/featuremaps/document.h"
#include "ui/featuremaps/layer/heat_maps.h"

#include <QListView>

#include <cmath>

using namespace assay;
using namespace assay::test;
using namespace assay::ui::featuremaps;

namespace {

/// In "conv", the value at [0, 2, 3, 5] is 10 too large, and that at [0, 1, 0, 0] is 1 too small.
float withTwoSpikes(int layer, int index, float value)
{
    const float error = index == 2 * 48 + 3 * 8 + 5 ? 10.0F : -float(index == 48);
    return layer == 1 ? value + error : value;
}

HeatMaps& heatMaps(const Desk& desk)
{
    return find<HeatMaps>(desk.window, "Heat maps");
}

/// The colour of a value in one of the panes.
QRgb inkAt(const Desk& desk, Place place, int slot)
{
    HeatMaps& maps = heatMaps(desk);
    return maps.grab().toImage().pixel(maps.positionOf(place, slot));
}

/// Float32 values of 1 that take no memory, with one other value among them.
class Ones : public tensors::Bytes {
public:
    Ones(std::uint64_t count, std::uint64_t index, float value) : m_count(count), m_index(index), m_value(value) {}
    std::uint64_t size() const override { return m_count * sizeof(float); }

private:
    void readRange(std::uint64_t offset, void* into, std::size_t count) const override
    {
        std::vector<float> values(count / sizeof(float), 1);
        if (const std::uint64_t place = m_index - offset / sizeof(float); place < values.size()) {
            values[place] = m_value;
        }
        std::memcpy(into, values.data(), count);
    }

    std::uint64_t m_count;
    std::uint64_t m_index;
    float m_value;
};

} // namespace

class LayerTest : public QObject {
    Q_OBJECT
private slots:
    void thePanesShowTheValues()
    {
        Desk desk;
        desk.compare(smallNetwork(), smallNetwork(withTwoSpikes));
        QCOMPARE(desk.label("pickedIndex"), std::string("[0, 2, 3, 5]"));
        QCOMPARE(desk.label("pickedDifference"), std::string("10"));

        QTest::mouseClick(&heatMaps(desk), Qt::LeftButton, {}, heatMaps(desk).positionOf({0, 1}, 1));
        settle();
        QCOMPARE(desk.label("pickedIndex"), std::string("[0, 2, 0, 1]"));
        QCOMPARE(desk.label("pickedReference"), fmt::format("{:.7g}", scattered(1000 + 97)));
        QCOMPARE(inkAt(desk, {3, 5}, 1), compare::colourAt(compare::ColourMap::Viridis, 1));
        QCOMPARE(inkAt(desk, {3, 5}, 2), compare::colourAt(compare::ColourMap::BlueOrange, 1));
        QCOMPARE(inkAt(desk, {5, 0}, 2), compare::colourAt(compare::ColourMap::BlueOrange, 0.5));

        QTest::mouseMove(&heatMaps(desk), heatMaps(desk).positionOf({3, 5}, 0));
        QTRY_COMPARE(desk.label("hoveredIndex"), std::string("[0, 2, 3, 5]"));
        QCOMPARE(desk.label("hoveredVerdict"), std::string("fail"));
        QTest::mouseMove(&heatMaps(desk), {0, 0});

        desk.enter("Highest difference", "30");
        QCOMPARE(inkAt(desk, {3, 5}, 2), compare::colourAt(compare::ColourMap::BlueOrange, 0.5));
        click(desk.window, "Pass/fail");
        QCOMPARE(inkAt(desk, {3, 5}, 2), compare::colourAt(compare::ColourMap::PassFail, 1));
        QCOMPARE(inkAt(desk, {5, 0}, 2), compare::colourAt(compare::ColourMap::PassFail, 0));
    }

    void aHeldKeyFlipsTheSides()
    {
        Desk desk;
        desk.compare(smallNetwork(), smallNetwork(withTwoSpikes));
        press(desk.window, "G");
        press(desk.window, "Shift+Up");
        press(desk.window, "Shift+Up");
        const QRgb reference = inkAt(desk, {3, 5}, 0);
        const QRgb candidate = inkAt(desk, {3, 5}, 1);
        QVERIFY(reference != candidate);
        QTest::keyPress(desk.window.focusWidget(), Qt::Key_Space);
        QCOMPARE(inkAt(desk, {3, 5}, 0), candidate);
        QTest::keyRelease(desk.window.focusWidget(), Qt::Key_Space);
        QCOMPARE(inkAt(desk, {3, 5}, 0), reference);
    }

    void theKeysReachEveryValue()
    {
        Desk desk;
        desk.compare(smallNetwork(), smallNetwork(withTwoSpikes));
        press(desk.window, "G");
        press(desk.window, "Left");
        QCOMPARE(desk.label("pickedIndex"), std::string("[0, 1, 0, 0]"));
        press(desk.window, "Shift+Down");
        press(desk.window, "Shift+Right");
        QCOMPARE(desk.label("pickedIndex"), std::string("[0, 1, 1, 1]"));
        press(desk.window, "W");
        QCOMPARE(desk.label("pickedDifference"), std::string("-1"));
        press(desk.window, "D");
        QCOMPARE(desk.label("pickedDifference"), std::string("1"));

        const double fitted = heatMaps(desk).viewport().scale();
        press(desk.window, "=");
        QCOMPARE(heatMaps(desk).viewport().scale(), 2 * fitted);
        press(desk.window, "Ctrl+0");
        QCOMPARE(heatMaps(desk).viewport().scale(), 1);
        press(desk.window, "F");
        QCOMPARE(heatMaps(desk).viewport().scale(), fitted);
        press(desk.window, "Down");
        QCOMPARE(desk.label("layerName"), std::string("relu"));
    }

    void channelsComeWorstFirst()
    {
        Desk desk;
        desk.compare(smallNetwork(), smallNetwork(withTwoSpikes));
        auto& grid = find<QListView>(desk.window, "Channels");
        const auto channelIn = [&](int row) { return grid.model()->index(row, 0).data().toString().left(1).toInt(); };
        QCOMPARE(channelIn(0), 2);
        QCOMPARE(channelIn(1), 1);
        QTRY_VERIFY(!grid.model()->index(0, 0).data(Qt::DecorationRole).value<QImage>().isNull());
        clickRow(grid, "1\n");
        QCOMPARE(desk.label("pickedIndex"), std::string("[0, 1, 0, 0]"));

        click(desk.window, "Whole layer");
        VERIFY_CONTAINS(desk.label("histogramSummary"), "-1 to 10, mean 0.0469");
    }

    void anyRankShows_data()
    {
        QTest::addColumn<tensors::Shape>("shape");
        QTest::addColumn<bool>("asMap");
        QTest::newRow("scalar") << tensors::Shape{} << false;
        QTest::newRow("logits") << tensors::Shape{1, 1000} << false;
        QTest::newRow("pooled") << tensors::Shape{1, 32, 1, 1} << false;
        QTest::newRow("tokens") << tensors::Shape{2, 7, 64} << true;
        QTest::newRow("video") << tensors::Shape{2, 3, 4, 5, 6} << true;
    }

    void anyRankShows()
    {
        QFETCH(tensors::Shape, shape);
        QFETCH(bool, asMap);
        const int spike = int(tensors::elementCount(shape)) * 2 / 3;
        Desk desk;
        desk.compare({layerOf("x", shape, scattered)},
                     {layerOf("x", shape, [=](int index) { return index == spike ? 7 : scattered(index); })});
        QCOMPARE(desk.window.findChild<HeatMaps*>()->isVisible(), asMap);
        QCOMPARE(desk.label("pickedIndex"), tensors::formatShape(tensors::positionOf(spike, shape)));
        QCOMPARE(desk.label("pickedCandidate"), std::string("7"));
    }

    void theAxesCanBeChosen()
    {
        Desk desk;
        desk.compare(smallNetwork(), smallNetwork(withTwoSpikes));
        desk.select("Rows", "1");
        desk.enter("Row", "3");
        QCOMPARE(heatMaps(desk).viewport().window().size(), QSizeF(8, 4));
        QCOMPARE(desk.label("pickedIndex"), std::string("[0, 2, 3, 5]"));
        desk.select("Rows", "none");
        QCOMPARE(find<ui::Chart>(desk.window, "Values").data().series.at(1).points.size(), 8U);
    }

    void anEmptyLayerSaysSo()
    {
        Desk desk;
        desk.compare({layerOf("x", {0, 3}, scattered)}, {layerOf("x", {0, 3}, scattered)});
        VERIFY_CONTAINS(visibleText(desk.window), "This layer has no values.");
        for (const char* key : {"G", "Right", "Shift+Down", "W", "V", "R", "=", "F", "D"}) {
            press(desk.window, key);
        }
        QCOMPARE(desk.label("pickedIndex"), std::string());
    }

    void aLargePlaneIsFoldedAndKeepsItsSpike()
    {
        constexpr std::int64_t side = 3000;
        const auto dump = [](float spike) {
            const auto bytes = std::make_shared<Ones>(side * side, 1234 * side + 2345, spike);
            return std::make_shared<tensors::Dump>(
                tensors::Dump{.layers = {{"x", tensors::ElementType::Float32, {side, side}, tensors::ready(bytes)}}});
        };
        Desk desk;
        desk.open({{dump(1), dump(4)}});
        const LayerInspection& inspection = desk.workspace->findChild<Document*>()->inspection();
        QVERIFY(inspection.overview()->cells.size() <= std::size_t(512 * 512));
        QCOMPARE(desk.label("pickedIndex"), std::string("[1234, 2345]"));

        press(desk.window, "V");
        QCOMPARE(inspection.detail()->rowStep, 1);
        QVERIFY(inspection.detail()->cells.size() < 100);
        QCOMPARE(inspection.finestCell({1234, 2345})->candidate, 4);
        QCOMPARE(inspection.finestCell({1234, 2346})->candidate, 1);
    }

    void aPixelShowsTheWeightiestOfItsCells()
    {
        compare::Slice slice{.rows = 1, .columns = 100, .cells = std::vector<compare::Cell>(100)};
        slice.cells[3].difference = -1;
        slice.cells[57].difference = NAN;
        slice.cells[58].difference = INFINITY;
        const ColourScale scale{compare::ColourMap::BlueOrange, {-1, 1}};
        const QImage image = sliceImage(slice, windowOf(slice), {4, 1}, Pane::Difference, scale);
        QCOMPARE(image.pixel(0, 0), scale.colourOf(-1));
        QCOMPARE(image.pixel(1, 0), scale.colourOf(0));
        QCOMPARE(image.pixel(2, 0), compare::nanColour);
    }
};

ASSAY_TEST(LayerTest)
#include "layer_test.moc"

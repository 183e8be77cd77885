// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/compare/pairing/name_map.h"
#include "tests/ui/featuremaps/desk.h"

#include <random>

using namespace assay;
using namespace assay::test;

namespace {

tensors::Layer noiseLayer(const std::string& name, unsigned seed)
{
    std::mt19937 random(seed);
    return layerOf(name, {4, 50}, [&](int) { return float(random() % 201) / 128 - 0.75F; });
}

} // namespace

class PairingTest : public QObject {
    Q_OBJECT

private slots:
    void aDoubtfulPairIsMarkedCorrectedAndSaved()
    {
        Desk desk;
        desk.compare({noiseLayer("stem", 1), noiseLayer("block", 2), noiseLayer("head", 3)},
                     {noiseLayer("t0", 1), noiseLayer("t1", 2), noiseLayer("t2", 8), noiseLayer("t3", 9)});
        click(desk.window, "Pairing");
        QCOMPARE(desk.cell("block", "Paired by", "Pairs"), std::string("values"));
        QCOMPARE(desk.cell("block", "Likeness", "Pairs"), std::string("1.0000"));
        QCOMPARE(desk.cell("head", "Paired by", "Pairs"), std::string("doubtful"));
        QVERIFY(!contains(visibleText(desk.window), "Load scales"));

        clickRow(desk.table("Pairs"), "block");
        QCOMPARE(desk.rows("Layers of the candidate"), (Strings{"t1", "t2"}));
        QCOMPARE(desk.cell("t1", "Likeness", "Layers of the candidate"), std::string("1.0000"));

        click(desk.window, "Doubtful or not compared");
        QCOMPARE(desk.rows("Pairs"), Strings{"head"});
        clickRow(desk.table("Pairs"), "head");
        clickRow(desk.table("Layers of the candidate"), "t2");
        click(desk.window, "Pair");
        QCOMPARE(desk.rows("Pairs"), Strings());

        answerDialog({desk.folder / "map.json"});
        click(desk.window, "Save map");
        QVERIFY(compare::readNameMap(desk.folder / "map.json") ==
                (compare::NameMap{{"stem", {"t0"}}, {"block", {"t1"}}, {"head", {"t2"}}}));
        desk.select("Pair by", "names");
        QCOMPARE(desk.rows("Pairs"), (Strings{"stem", "block"}));
    }

    void aMapNeverReplacesADump()
    {
        Desk desk;
        desk.compare(smallNetwork(), smallNetwork());
        const std::string before = desk.folder.read("reference.npz");
        click(desk.window, "Pairing");
        answerDialog({desk.folder / "reference.npz"});
        click(desk.window, "Save map");
        QCOMPARE(desk.folder.read("reference.npz"), before);
        VERIFY_CONTAINS(desk.banner(), "reference.npz");
    }

    void scalesReplaceAFit()
    {
        std::string codes(200, 0);
        std::ranges::generate(codes, [next = -100]() mutable { return static_cast<char>(next++); });
        Desk desk;
        desk.compare({layerOf("conv", {200}, [](int index) { return float(index - 100) / 8; })},
                     {{"conv", tensors::ElementType::Int8, {200}, ready(tensors::memoryBytes(codes))}});
        click(desk.window, "Pairing");
        VERIFY_CONTAINS(desk.cell("conv", "Read as", "Pairs"), "a fitted scale of 0.125");
        answerDialog({desk.folder.write("scales.csv", "conv,0.25,0\n")});
        click(desk.window, "Load scales");
        VERIFY_CONTAINS(desk.cell("conv", "Read as", "Pairs"), "the given scale of 0.25");
    }
};

ASSAY_TEST(PairingTest)
#include "pairing_test.moc"

// SPDX-License-Identifier: GPL-3.0-only
#include "core/diagram/diagram.h"
#include "tests/fixtures/graph/sketch.h"
#include "tests/support/test.h"

#include <cmath>
#include <random>

using namespace assay;
using namespace assay::test;
using diagram::Diagram;

namespace {

Diagram drawn(Sketch& sketch)
{
    Diagram made = diagram::boxesOf(sketch.graph());
    layOut(made);
    return made;
}

Strings operatorsOf(const Diagram& made)
{
    Strings names(made.boxes.size());
    std::ranges::transform(made.boxes, names.begin(), &diagram::Box::op);
    return names;
}

} // namespace

class DiagramTest : public QObject {
    Q_OBJECT

private slots:
    void foldsQuantisersAndShapeArithmeticAway()
    {
        Sketch sketch;
        const auto scale = sketch.weights({});
        const auto weights = sketch.node("DequantizeLinear", {sketch.weights({4, 4}), scale});
        const auto product = sketch.node("MatMul", {sketch.input({1, 4}), weights});
        const auto codes = sketch.node("QuantizeLinear", {product, scale});
        const auto real = sketch.node("DequantizeLinear", {codes, scale});
        const auto shape = sketch.node("Concat", {sketch.node("Shape", {real}), sketch.list({1})});
        sketch.node("Reshape", {real, shape});
        const Diagram made = drawn(sketch);
        QCOMPARE(operatorsOf(made), (Strings{"", "MatMul", "Reshape"}));
        QCOMPARE(made.boxes[1].values, (Strings{product, codes, real}));
        QCOMPARE(made.links.size(), 2U);
    }

    void drawsWhatFeedsEverythingAsStubs()
    {
        Sketch sketch;
        const auto mask = sketch.input({4});
        std::string stream = sketch.input({4});
        for (int block = 0; block < 2000; ++block) {
            stream = sketch.node("Add", {stream, sketch.node("Add", {sketch.node("Relu", {stream}), mask})});
        }
        const Diagram made = drawn(sketch);
        for (const diagram::Link& link : made.links) {
            QCOMPARE(link.stub, link.from == 0 && &link != &made.links[made.boxes[0].outgoing[0]]);
            QVERIFY(link.bends.size() <= 2);
        }
    }

    void letsNothingOverlapAndAllFlowDown()
    {
        std::mt19937 random(1);
        for (int round = 0; round < 20; ++round) {
            Sketch sketch;
            Strings values{sketch.input({1}), sketch.input({1})};
            for (int node = 0; node < 60; ++node) {
                values.push_back(
                    sketch.node("Add", {values[random() % values.size()], values[random() % values.size()]}));
            }
            const Diagram made = drawn(sketch);
            const auto boxesAt = [&](diagram::Point point, double reach) {
                return std::ranges::count_if(made.boxes, [&](const diagram::Box& box) {
                    return box.centre.y == point.y && std::abs(box.centre.x - point.x) < reach;
                });
            };
            for (const diagram::Box& box : made.boxes) {
                QCOMPARE(boxesAt(box.centre, Diagram::boxWidth), 1);
            }
            for (const diagram::Link& link : made.links) {
                QVERIFY(made.boxes[link.from].centre.y < made.boxes[link.to].centre.y);
                for (const diagram::Point& bend : link.bends) {
                    QCOMPARE(boxesAt(bend, Diagram::boxWidth / 2), 0);
                }
            }
        }
    }
};

ASSAY_TEST(DiagramTest)
#include "diagram_test.moc"

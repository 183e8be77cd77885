// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/gates.h"
#include "core/compare/reports.h"
#include "tests/core/compare/made_pairs.h"
#include "tests/support/test.h"

#include <cmath>

using namespace assay;
using namespace assay::compare;
using namespace assay::test;

class FiguresTest : public QObject {
    Q_OBJECT

private slots:
    void theBoundsThemselvesFail()
    {
        // 100 * 1.1 is a little over 110.
        QCOMPARE(judge(100, 110, {}), ValueVerdict::Error);
        QCOMPARE(judge(-100, -90, {}), ValueVerdict::Error);
        QCOMPARE(judge(-100, std::nextafter(-90.0, -100), {}), ValueVerdict::Pass);
        QCOMPARE(judge(0, -0.0, {0}), ValueVerdict::Pass);
        QCOMPARE(judge(0, 1e-300, {}), ValueVerdict::Error);
        QCOMPARE(judge(0, 0.5, {10, 0.5}), ValueVerdict::Pass);
        QCOMPARE(judge(INFINITY, NAN, {}), ValueVerdict::Nan);
        QCOMPARE(judge(INFINITY, INFINITY, {}), ValueVerdict::Inf);
    }

    void figuresAreOverTheFinitePairs()
    {
        Figures figures;
        figures.add(1, NAN, {});
        figures.add(INFINITY, 1, {});
        QVERIFY(!figures.errorRate() && !figures.maxAbs() && !figures.rmse() && !figures.cosine() && !figures.snr());
        QVERIFY(figures.newNan == 1 && figures.inf == 1 && figures.newInf == 0);
        figures.add(3, 3, {});
        QCOMPARE(*figures.snr(), INFINITY);
        figures.add(4, 0, {});
        QCOMPARE(*figures.errorRate(), 50);
        QCOMPARE(*figures.meanAbs(), 2);
        QCOMPARE(*figures.rmse(), std::sqrt(8.0));
        QCOMPARE(*figures.cosine(), 0.6);
        QCOMPARE(*figures.snr(), 10 * std::log10(25.0 / 16));
    }

    void aReferenceWithoutFiniteValuesIsNotCalledIdentical()
    {
        const Comparison comparison = comparisonOf(
            {dumpOfLayers({floatLayer("a", {2}, {NAN, NAN})}), dumpOfLayers({floatLayer("a", {2}, {1, 5})})});
        QCOMPARE(comparison.diagnosis.verdict, DumpVerdict::Unpaired);
    }

    void gatesNameEachLayerThatFails()
    {
        const auto one = [](const char* name, const Floats& values) {
            return floatLayer(name, {std::ssize(values)}, values);
        };
        const Comparison comparison =
            comparisonOf({dumpOfLayers({one("zeros", {0, 0}), one("half", {1, 1}), one("nan", {1}),
                                        one("old nan", {NAN}), one("size", {1}), one("gone", {1})}),
                          dumpOfLayers({one("zeros", {0, 0}), one("half", {1, 2}), one("nan", {NAN}),
                                        one("old nan", {NAN}), one("size", {1, 1})})});
        const auto failing = [&](const Gates& gates) {
            Strings names;
            for (const Breach& breach : checkGates(comparison, gates)) {
                names.push_back(comparison.layers[breach.layer.value()].name());
            }
            return names;
        };
        QCOMPARE(failing({}), Strings());
        QCOMPARE(failing({.maxErrorRate = 50}), (Strings{"nan", "size"}));
        QCOMPARE(failing({.maxErrorRate = 49}), (Strings{"half", "nan", "size"}));
        QCOMPARE(failing({.minSnr = 3}), (Strings{"nan", "size"}));
        QCOMPARE(failing({.minSnr = 3.1}), (Strings{"half", "nan", "size"}));
        QCOMPARE(failing({.requireAll = true}), (Strings{"nan", "size", "gone"}));
        QCOMPARE(tallyOf(comparison), "Compared 4 of 6 layers; 1 missing from the candidate; 1 of another size.");
    }

    void aLayerThatCannotBeReadCostsOnlyItself()
    {
        tensors::Layer broken = floatLayer("a", {1}, {1});
        broken.source = [](Progress&) -> tensors::BytesPtr { throwFailure("The disk is gone."); };
        const tensors::Layer sound = floatLayer("b", {1}, {2});
        const Comparison comparison =
            comparisonOf({dumpOfLayers({floatLayer("a", {1}, {1}), sound}), dumpOfLayers({broken, sound})});
        QCOMPARE(comparison.layers[0].status, Status::Unreadable);
        QCOMPARE(comparison.layers[0].problem, "The disk is gone.");
        QCOMPARE(comparison.layers[1].figures.pass, 1U);
        VERIFY_CONTAINS(comparison.diagnosis.headline, "1 could not be compared");
    }

    void stoppingAndBadOptionsGiveErrors()
    {
        const auto dump = dumpOfLayers({floatLayer("a", {1}, {1})});
        Progress progress;
        VERIFY_FAILS(compareDumps({dump, dump}, {.tolerance = {-1}}, progress), "0 or more");
        VERIFY_FAILS(compareDumps({dump, dump}, {.channelAxis = 4}, progress), "from -4 to 3");
        progress.cancel();
        QCOMPARE(compareDumps({dump, dump}, {}, progress).error().kind, Error::Kind::Cancelled);
    }
};

ASSAY_TEST(FiguresTest)
#include "figures_test.moc"

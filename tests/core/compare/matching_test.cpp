// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/layout.h"
#include "tests/core/compare/made_pairs.h"
#include "tests/support/test.h"

using namespace assay;
using namespace assay::compare;
using namespace assay::test;
using tensors::Axes;
using tensors::Shape;

namespace {

/// For each name of the reference, its partner and how it was found.
Strings partnersOf(const Strings& reference, const Strings& candidate, const NameMap& map = {}, bool exact = false)
{
    const auto dumpNamed = [](const Strings& names) {
        tensors::Dump dump;
        std::ranges::for_each(names, [&](const std::string& name) { dump.layers.push_back({name}); });
        return dump;
    };
    Strings found;
    Progress progress;
    const MatchMode mode = exact ? MatchMode::Exact : MatchMode::Names;
    for (const auto& [layer, how, likeness, doubtful] :
         matchLayers(dumpNamed(reference), dumpNamed(candidate), map, mode, progress).partners) {
        found.push_back(layer ? fmt::format("{} {}", candidate[*layer], matchedByName(how)) : "");
    }
    return found;
}

/// Layers of these shapes, against the same transposed. `flat` hides the candidate's shapes.
Comparison againstTransposed(const std::vector<Shape>& shapes, const Axes& axes, Options options = {},
                             bool flat = false)
{
    std::vector<tensors::Layer> reference;
    std::vector<tensors::Layer> candidate;
    for (const Shape& shape : shapes) {
        const Floats values = randomFloats(tensors::elementCount(shape), 3);
        reference.push_back(floatLayer(std::to_string(reference.size()), shape, values));
        candidate.push_back(floatLayer(reference.back().name,
                                       flat ? Shape{std::ssize(values)} : tensors::permuted(shape, axes),
                                       transposedFloats(values, shape, axes)));
    }
    return comparisonOf({dumpOfLayers(reference), dumpOfLayers(candidate)}, std::move(options));
}

} // namespace

class MatchingTest : public QObject {
    Q_OBJECT

private slots:
    void dequantisedNamesComeBeforeEqualOnes()
    {
        const std::string real = "relu_DequantizeLinear_Output";
        QCOMPARE(partnersOf({"relu"}, {"relu", real}), Strings{real + " dequantized"});
        QCOMPARE(partnersOf({"relu", real}, {"relu"}), (Strings{"", "relu dequantized"}));
        QCOMPARE(partnersOf({"relu", real}, {"relu", real}), (Strings{"relu name", real + " name"}));
        QCOMPARE(partnersOf({"in_DequantizeLinear_Output", "relu", real}, {"in_DequantizeLinear_Output", "relu"}),
                 (Strings{"in_DequantizeLinear_Output name", "relu name", ""}));
        QCOMPARE(partnersOf({"/relu"}, {"_relu", "_" + real}), Strings{"_" + real + " dequantized"});
        QCOMPARE(partnersOf({"relu"}, {"relu", real}, {}, true), Strings{"relu name"});
    }

    void fileNamesPairOnlyWithoutDoubt()
    {
        QCOMPARE(partnersOf({"a/b:0", "c:0", "d"}, {"c", "a_b_0", "d1"}),
                 (Strings{"a_b_0 file-name", "c file-name", ""}));
        QCOMPARE(partnersOf({"a/b", "a:b", "c:0"}, {"a_b", "c", "c_0"}), (Strings{"", "", ""}));
        QCOMPARE(partnersOf({"a/b"}, {"a_b"}, {}, true), Strings{""});
    }

    void namesPairAcrossDecorations()
    {
        QCOMPARE(partnersOf({"/a.0/b", "norm", "c", "d"}, {"d_quantized", "norm/1", "norm/0", "a_0_b", "c_1"}),
                 (Strings{"a_0_b decorated", "norm/0 decorated", "", "d_quantized decorated"}));
        QCOMPARE(partnersOf({"/x/Relu", "7", "y_1"}, {"00_Relu__x_Relu_shape_1_float32", "01_Add_7_1x1", "02_y_1"}),
                 (Strings{"00_Relu__x_Relu_shape_1_float32 decorated", "01_Add_7_1x1 decorated", "02_y_1 decorated"}));
        QCOMPARE(partnersOf({"a", "b", "c"}, {"b-12", "a-11", "c-13"}),
                 (Strings{"a-11 decorated", "b-12 decorated", "c-13 decorated"}));
    }

    void aPartOfANameIsNoDecoration()
    {
        QCOMPARE(partnersOf({"conv1", "relu", "features"}, {"/conv1/Conv_output_0", "relu_1", "features.0"}),
                 Strings(3));
        QCOMPARE(partnersOf({"L_1", "L_2", "L_3"}, {"L_4", "L_5", "L_6"}), Strings(3));
        QCOMPARE(partnersOf({"0.conv", "0.relu", "1.pool"}, {"2.conv", "2.relu", "3.pool"}), Strings(3));
    }

    void theMapComesFirstAndItsMistakesAreNotHidden()
    {
        QCOMPARE(partnersOf({"a", "b", "c", "d"}, {"a", "b", "c", "d"}, {{"a", {"b"}}, {"c", {}}, {"d", {"typo"}}}),
                 (Strings{"b map", "", "", ""}));
        const auto dump = dumpOfLayers({floatLayer("a", {1}, {1})});
        VERIFY_CONTAINS(comparisonOf({dump, dump}, {.map = {{"a", {"typo"}}}}).notes.at(0), "typo");
    }

    void mapsReadAsPeopleSaveThem()
    {
        const NameMap wanted{{"a:0", {"x"}}, {"b", {"y"}}};
        for (const char* text : {"a:0,x\nb,y", "a:0  x\r\n\r\nb y\r\n", "# mine\na:0\tx\nb\ty\n", ",a:0,x,\n,b,y,\n",
                                 "a:0,,x\nb,,y\n", "note,candidate,reference\nnew,x,a:0\n,y,b\n",
                                 "My pairs;\nReference;Candidate\na:0;x\nb;y\n", R"({"a:0": "x", "b": "y"})"}) {
            QVERIFY2(parseNameMap(text) == wanted, text);
        }
        VERIFY_FAILS(parseNameMap("a,x\nb,y,z\n"), "line 2 has a third column");
        VERIFY_FAILS(parseNameMap("reference,candidate\n"), "no pair");
        VERIFY_FAILS(parseNameMap("a,x\na,y\n"), "already");
        VERIFY_FAILS(parseNameMap(R"({"version": 2, "pairs": []})"), "version 2");
        VERIFY_FAILS(parseNameMap(R"({"version": 2, "layers": [{"a": "b"}]})"), "version 2");
        VERIFY_FAILS(parseNameMap(R"({"pairs": [{"reference": "a", "candidate": "b", "permutation": [0, 2]}]})"),
                     "axes");
    }

    void mapsSurviveSavingAndSwapping()
    {
        const NameMap map{{"a", {"x", Axes{0, 3, 1, 2}}}, {"b", {"y", Axes()}}, {"c", {}}};
        QVERIFY(parseNameMap(formatNameMap(map)) == map);
        QCOMPARE(swapped(map).at("x").permutation, (Axes{0, 2, 3, 1}));
        QVERIFY(swapped(swapped(map)) == map);
    }

    void valuesChooseThePermutation()
    {
        for (const Axes& axes : {Axes{0, 2, 3, 1}, Axes{0, 3, 2, 1}}) {
            for (const LayerResult& layer :
                 againstTransposed({{1, 4, 6, 6}, {1, 6, 6, 6}, {1, 8, 96, 96}}, axes).layers) {
                QCOMPARE(layer.permutation, tensors::inverted(axes));
                QCOMPARE(layer.figures.absoluteMax, 0);
            }
        }
        QCOMPARE(againstTransposed({{2, 4, 3, 5}}, {0, 2, 3, 1}, {}, true).layers[0].permutation, (Axes{0, 3, 1, 2}));
        QVERIFY(againstTransposed({{2, 4, 3, 5}}, {0, 2, 3, 1}, {.findLayouts = false}).layers[0].figures.error > 0);
    }

    void aLayerOfOnePixelTakesTheLayoutOfTheOthers()
    {
        QCOMPARE(againstTransposed({{1, 4, 6, 6}, {1, 4, 1, 1}}, {0, 2, 3, 1}).notes,
                 Strings{"Transposed 2 layers of the candidate: NHWC to NCHW."});
    }

    void aReshapeAndALoneTransposedSquareStayAsStored()
    {
        const Floats values = randomFloats(60, 1);
        const Comparison reshaped =
            comparisonOf({dumpOfLayers({floatLayer("a", {1, 3, 4, 5}, values)}),
                          dumpOfLayers({floatLayer("a", {1, 4, 5, 3}, withNoise(values, 0.1F))})});
        QCOMPARE(reshaped.layers[0].permutation, Axes());
        VERIFY_CONTAINS(reshaped.notes.at(0), "stored order");
        QVERIFY(againstTransposed({{7, 7}}, {1, 0}).layers[0].figures.error > 0);
    }

    void theMapSetsALayout()
    {
        QCOMPARE(againstTransposed({{7, 7}}, {1, 0}, {.map = {{"0", {"0", Axes{1, 0}}}}}).layers[0].figures.error, 0U);
        VERIFY_CONTAINS(againstTransposed({{7, 7}}, {1, 0}, {.map = {{"0", {"0", Axes{2, 1, 0}}}}}).layers[0].problem,
                        "Correct the layer's layout");
    }

    void shapesTellWhereChannelsLie()
    {
        QVERIFY(!looksChannelLast({{1, 3, 48, 320}, {1, 16, 24, 160}, {1, 32, 24, 160}, {1, 32, 1, 1}}));
        QVERIFY(looksChannelLast({{1, 48, 320, 3}, {1, 24, 160, 16}, {1, 24, 160, 32}, {1, 1, 1, 32}}));
        QCOMPARE(possiblePermutations({1, 8, 1, 1}, {1, 1, 1, 8}).size(), 0U);
    }
};

ASSAY_TEST(MatchingTest)
#include "matching_test.moc"

// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/case/layers.h"
#include "core/kneron/model/ioinfo.h"
#include "core/kneron/names.h"
#include "tests/fixtures/kneron/made_case.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::kneron;
using namespace assay::test;

namespace {

Result<ShapeInfo> shapesFrom(std::string_view text)
{
    return parseJson(text).and_then(parseShapeInfo);
}

Strings layerNames(std::string_view shapes, const std::set<std::string>& stems = {})
{
    Strings names;
    for (const LayerInfo& layer : orderedLayers(orThrow(shapesFrom(shapes)), stems)) {
        names.push_back(layer.name());
    }
    return names;
}

Result<Quantisation> quantisationFrom(std::string_view entry, std::size_t output = 0)
{
    const Scratch scratch;
    TensorInfo tensor{"n", output};
    tensor.setShape({1, 2});
    return RadixFile::read(scratch.write("radix.json", fmt::format(R"({{"n": {{{}}}}})", entry)))
        .and_then([&](const RadixFile& file) { return file.of(tensor); });
}

Json ioinfoJson(const fs::path& path)
{
    return orThrow(parseJson(orThrow(ioinfoOf(path, {})).text));
}

} // namespace

class KneronModelFilesTest : public QObject {
    Q_OBJECT
private slots:
    void buildsFileStems()
    {
        QCOMPARE(fileStem("bn/gamma:0", false, false, {}), "layer_bn_gamma:0");
        QCOMPARE(fileStem("/a/b", true, true, {}), "layer_input__a_b");
        QCOMPARE(fileStem("y", false, true, 12), "layer_output_y_iteration_12");
    }

    void removesOnlyWholeSuffixesFromModelNames()
    {
        QCOMPARE(modelBaseName("dense.onnx"), "dense");
        QCOMPARE(modelBaseName("resnet.kdp720.quan.wqbi.bie"), "resnet.kdp720");
    }

    void cleansCaseNames()
    {
        QCOMPARE(cleanCaseName("model_007_0a1b2c_net (slow)"), "model_007_net");
        QCOMPARE(cleanCaseName("model_0007_0a1b2c_net"), "model_0007_0a1b2c_net");
        QCOMPARE(modelId("model_007_net"), 7);
        QCOMPARE(modelId("net"), 32768);
    }

    void decodesCodes()
    {
        const Quantiser quantiser({15, {-3}, {0.5}}, 0);
        QCOMPARE(quantiser.value(-3), -48.0F);
        QCOMPARE(quantiser.withSign(16383), 16383);
        QCOMPARE(quantiser.withSign(16384), -16384);
        QCOMPARE(quantiser.withSign(32767), -1);
        QCOMPARE(quantiser.withSign(-5), -5);
    }

    void listsOutputsThenIterations()
    {
        const std::string start = R"({"ops": ["a", "loop", "OutputNode_z"], "op2dps": {"loop": ["z", "b"], "a": ["a"]},
                                      "subgraph": {"loop": {"max_count": [2], )";
        const Strings wanted{"a", "z", "b", "q (iteration 0)", "p (iteration 0)", "q (iteration 1)", "p (iteration 1)"};
        QCOMPARE(layerNames(start + R"("op_outs": ["q", "p"]}}})"), wanted);
        QCOMPARE(layerNames(start + R"("ops": ["n", "m"], "op2dps": {"m": ["p"], "n": ["q"]}}}})"), wanted);
    }

    void listsAnEndlessLoopAsFarAsItRan()
    {
        const auto* shapes = R"({"ops": ["loop"], "op2dps": {"loop": ["z"]},
                                 "subgraph": {"loop": {"max_count": [9223372036854775807], "op_outs": ["q"]}}})";
        QCOMPARE(layerNames(shapes, {"layer_q_iteration_0", "layer_other"}),
                 (Strings{"z", "q (iteration 0)", "other"}));
    }

    void readsTheOldShapeForm()
    {
        const std::string start = R"({"ops": ["n", "m", "OutputNode_p"], "dp_info": {"p": {"node_name": ["m"]}, )";
        QCOMPARE(layerNames(start + R"("q": {"node_name": ["n"]}}})"), (Strings{"q", "p"}));
        VERIFY_FAILS(shapesFrom(start + R"("q": {"node_name": ["m"]}}})"), R"(makes both "p" and "q")");
        VERIFY_FAILS(shapesFrom(R"({"dp_in": []})"), "neither");
    }

    void readsEachRadixForm()
    {
        const auto old = orThrow(quantisationFrom(
            R"("output_datapath_bitwidth": 8, "output_datapath_radix": -3, "output_scale": [1.5, 2])"));
        QCOMPARE(old.radix, (std::vector{-3, -3}));
        QCOMPARE(old.scale, (std::vector{1.5, 2.0}));
        const auto second = orThrow(quantisationFrom(R"("output_datapath_bitwidth": [8, 15],
            "output_datapath_radix": [[1], [4, 5]], "output_scale": [[1], [1056964608, [0, 0, 192, 191]]])",
                                                     1));
        QCOMPARE(second.bits, 15);
        QCOMPARE(second.radix, (std::vector{4, 5}));
        QCOMPARE(second.scale, (std::vector{0.5, -1.5}));
    }

    void refusesRadixesThatDoNotFit()
    {
        const std::string bits = R"("output_datapath_bitwidth": 8, )";
        VERIFY_FAILS(quantisationFrom(bits + R"("output_datapath_radix": [1, 2, 3], "output_scale": [1])"),
                     "3 radixes");
        VERIFY_FAILS(quantisationFrom(bits + R"("output_datapath_radix": 1, "output_scale": [0])"), "other than 0");
        VERIFY_FAILS(quantisationFrom(bits + R"("output_datapath_radix": 1, "output_scale": [1])", 1),
                     "lacks output 1");
    }

    void derivesIoinfo()
    {
        const Scratch scratch;
        const MadeCase made(scratch, "cnn/net");
        QCOMPARE(ioinfoJson(made.path())["output"].dump(),
                 R"([{"name":"y","bitw":16,"radix":[2,2],"scale":[1.0,1.0],"ch_dim":1,"onnx_shape":[1,2,1,2],)"
                 R"("shape":[1,2,1,2],"ndim":4}])");
        QCOMPARE(ioinfoJson(made / "output/SnrShapeInfo.json").dump(), ioinfoJson(made.path()).dump());
        QCOMPARE(ioinfoJson(made / "input/net.origin.onnx")["input"].dump(),
                 R"([{"name":"x","ch_dim":1,"onnx_shape":[1,2,1,2],"shape":[1,2,1,2],"ndim":4}])");
        made.write("input/net.quan.onnx.json", made.read("output/radix.json"));
        QCOMPARE(ioinfoJson(made / "input/net.origin.onnx").dump(), ioinfoJson(made.path()).dump());
    }

    void readsIoinfoOfABie()
    {
        const Scratch scratch;
        const MadeCase made(scratch, "cnn/net");
        const fs::path bie = made / "input/net.origin.bie";
        const std::string stored = R"({"input":[{"name":"x","stride":[4294967295]}],"output":[]})";
        made.writeBie({{"shape_info.json", made.read("output/SnrShapeInfo.json")}, {"ioinfo.json", stored}});
        QCOMPARE(ioinfoJson(bie).dump(), stored);
        made.writeBie({{"ioinfo.json", stored}});
        VERIFY_FAILS(ioinfoOf(bie, {}), "without shape_info.json");
        made.write(bie, "\x13\x37 not a zip file");
        VERIFY_FAILS(ioinfoOf(bie, {}), "encrypted");
    }
};

ASSAY_TEST(KneronModelFilesTest)
#include "model_files_test.moc"

// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/npz_writer.h"
#include "tests/fixtures/tensors/made_dumps.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

using namespace assay;
using namespace assay::tensors;
using namespace assay::test;
using namespace std::string_literals;

namespace {

Doubles sampleConv()
{
    Doubles values;
    for (int i = 0; i < 24; ++i) {
        values.push_back(i / 4.0 - 1);
    }
    return values;
}

std::string npyOf(float value)
{
    return npyHeader(ElementType::Float32, {1}) + bytesOfNumber(value);
}

std::string polygraphyIteration(float value)
{
    return R"({"outputs": {"y": {"values": {"array": ")" +
           QByteArray::fromStdString(npyOf(value)).toBase64().toStdString() +
           R"(", "polygraphy_class": "ndarray"}}}, "runtime": 0.1})";
}

} // namespace

class FormatsTest : public QObject {
    Q_OBJECT

private slots:
    void everyWriterGivesTheSameLayers_data()
    {
        QTest::addColumn<QString>("file");
        for (const auto& entry : fs::directory_iterator(sourcePath("tests/core/tensors/samples/same"))) {
            QTest::newRow(entry.path().filename().c_str()) << QString::fromStdString(entry.path());
        }
    }

    void everyWriterGivesTheSameLayers()
    {
        QFETCH(QString, file);
        const Scratch scratch;
        Dump dump = openedDump(scratch.write("no ending", orThrow(readFile(file.toStdString()))));
        if (file.endsWith(u".safetensors")) {
            QCOMPARE(dump.order, Order::None);
            std::ranges::sort(dump.layers, std::greater(), &Layer::name);
        }
        QCOMPARE(layerNames(dump), (Strings{"stem/conv", "head"}));
        QCOMPARE(dump.layers[0].shape, (Shape{2, 3, 4}));
        QCOMPARE(valuesOfLayer(dump.layers[0]), sampleConv());
        QCOMPARE(valuesOfLayer(dump.layers[1]), (Doubles{1.5, -2, 0}));
    }

    void aFolderNamesLoneArraysAfterTheirFiles()
    {
        const Dump dump = openedDump(sourcePath("tests/core/tensors/samples/lone"));
        QCOMPARE(layerNames(dump), (Strings{"fortran", "raw", "typed"}));
        QCOMPARE(dump.order, Order::None);
        for (const Layer& layer : dump.layers) {
            QCOMPARE(valuesOfLayer(layer), sampleConv());
        }
    }

    void torchOutputsOfAnyClassHoldTheirTensors()
    {
        const Dump dump = openedDump(sourcePath("tests/core/tensors/samples/outputs.pt"));
        QCOMPARE(layerNames(dump), (Strings{"output/logits", "output/hidden_states/0", "named/0", "named/1", "max/0",
                                            "max/1", "negated", "negated integers"}));
        QCOMPARE(valuesOfLayer(dump.layers[1]), sampleConv());
        QCOMPARE(valuesOfLayer(dump.layers[6]), (Doubles{-1.5, 2, 0}));
        QCOMPARE(valuesOfLayer(dump.layers[7]), (Doubles{-1, 2, 0}));
    }

    void namesAreMarkedAsUtf8ForNumPy()
    {
        const Scratch scratch;
        savedNpz(scratch / "a.npz", {floatLayer("größe", {1}, {7})});
        QCOMPARE(layerNames(openedDump(scratch / "a.npz")), Strings{"größe"});
        constexpr int utf8Flag = 8;
        QVERIFY((scratch.read("a.npz").at(7) & utf8Flag) != 0);
    }

    void aWriterThatIsNotCommittedLeavesTheOldFile()
    {
        const Scratch scratch;
        Progress progress;
        NpzWriter(scratch.write("a.npz", "old")).add(floatLayer("a", {1}, {7}), progress);
        QCOMPARE(scratch.read("a.npz"), "old"s);
        QCOMPARE(std::distance(fs::directory_iterator(scratch.path()), {}), 1);
    }

    void aFolderIsInNaturalOrderAndNotesOtherFiles()
    {
        const Scratch scratch;
        scratch.write("layer10.npy", npyOf(10));
        scratch.write("layer2.npy", npyOf(2));
        scratch.write("notes.txt", "Dumped on Monday.\n");
        const Dump dump = openedDump(scratch.path());
        QCOMPARE(layerNames(dump), (Strings{"layer2", "layer10"}));
        VERIFY_CONTAINS(dump.notes.at(0), "notes.txt");
    }

    void textReadsAsPeopleSaveIt()
    {
        const Scratch scratch;
        for (const std::string& text : {"1.5\n-2\n"s, "\xef\xbb\xbf+1.5\r\n\r\n-2E0"s, "# logits\n 1.5 \r-2\r"s,
                                        "\xff\xfe"s + "1\0.\0005\0\n\0-\0002\0"s}) {
            QCOMPARE(valuesOfLayer(openedDump(scratch.write("a.txt", text)).layers.at(0)), (Doubles{1.5, -2}));
        }
        VERIFY_CONTAINS(firstProblem(scratch.write("a.txt", "1\n2,5\n")), "line 2: '2,5'");
    }

    void rawValuesNeedAType()
    {
        const Scratch scratch;
        const fs::path file = scratch.write("out.bin", "\1\0\2\0\3\0\xff\xff"s);
        Progress progress;
        QVERIFY(openDump(file, {}, progress).error().needsType);
        const Layer layer = openedDump(file, {ElementType::Int16, Shape{-1, 2}}).layers.at(0);
        QCOMPARE(layer.shape, (Shape{2, 2}));
        QCOMPARE(valuesOfLayer(layer), (Doubles{1, 2, 3, -1}));
        VERIFY_CONTAINS(firstProblem(file, {ElementType::Int16, Shape{3}}), "does not fit the shape [3]");
        const Layer digits = openedDump(scratch.write("digits.bin", "220"), {ElementType::UInt8}).layers.at(0);
        QCOMPARE(valuesOfLayer(digits), (Doubles{50, 50, 48}));
    }

    void polygraphyListsEveryRun()
    {
        const Scratch scratch;
        const Dump dump = openedDump(scratch.write("runs.json", R"({"lst": [["onnxrt", [)" + polygraphyIteration(1) +
                                                                    "," + polygraphyIteration(2) + R"(]], ["trt", [)" +
                                                                    polygraphyIteration(3) + "]]]}"));
        QCOMPARE(dump.runs.size(), 3U);
        QCOMPARE(valuesOfLayer(selectRun(dump, "")->layers.at(0)), Doubles{1});
        QCOMPARE(valuesOfLayer(selectRun(dump, "onnxrt/1")->layers.at(0)), Doubles{2});
        QCOMPARE(valuesOfLayer(selectRun(dump, "trt")->layers.at(0)), Doubles{3});
        VERIFY_FAILS(selectRun(dump, "tf"), "onnxrt/0, onnxrt/1, trt/0");
    }

    void whatIsWrittenReadsBackInEveryType()
    {
        const Scratch scratch;
        std::vector<Layer> layers;
        for (const ElementType type : elementTypes()) {
            layers.push_back(
                {std::string(typeName(type)), type, {2}, ready(memoryBytes(std::string(2 * sizeOf(type), 1)))});
        }
        const Dump dump = openedDump(savedNpz(scratch / "ü b.npz", layers));
        for (std::size_t i = 0; i < layers.size(); ++i) {
            QCOMPARE(dump.layers.at(i).type, layers[i].type);
            QCOMPARE(valuesOfLayer(dump.layers[i]), valuesOfLayer(layers[i]));
        }
        VERIFY_CONTAINS(dump.notes.at(0), "to be bfloat16");
    }
};

ASSAY_TEST(FormatsTest)
#include "formats_test.moc"

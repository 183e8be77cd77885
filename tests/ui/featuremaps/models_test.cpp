// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/example/example_network.h"
#include "tests/fixtures/graph/sketch.h"
#include "tests/ui/featuremaps/desk.h"
#include "ui/featuremaps/input/files.h"
#include "ui/widgets/strings.h"

#include <QDialog>
#include <QSpinBox>

using namespace assay;
using namespace assay::test;
using namespace assay::ui::featuremaps;
using ui::qs;

namespace {

/// Three operators in a row, on rows of 8 values.
std::string modelWith(const std::string& middle)
{
    Sketch sketch;
    sketch.node("Neg", {sketch.node(middle, {sketch.node("Exp", {sketch.input({1, graph::openSize, 8})})})});
    return sketch.bytes();
}

/// The sides, then the models, then the inputs.
std::string rolesOf(const QStringList& paths)
{
    const Files files = orThrow(Files::fromPaths(paths));
    QStringList inputs;
    std::ranges::transform(files.input.files, std::back_inserter(inputs), ui::fromPath);
    return qs("%1 vs %2 | %3,%4 | %5")
        .arg(files.dumps[0].path, files.dumps[1].path, files.model, files.candidateModel, inputs.join(u','))
        .toStdString();
}

} // namespace

class ModelsTest : public QObject {
    Q_OBJECT
private slots:
    void pathsTakeTheirRoles()
    {
        const auto given = [](const char* paths) { return rolesOf(qs(paths).split(u' ')); };
        const auto dropped = [](const char* paths) { return rolesOf(referenceFirst(qs(paths).split(u' '))); };
        QCOMPARE(given("m.onnx a.npz b.npz"), "a.npz vs b.npz | m.onnx, | ");
        QCOMPARE(given("a.npz q.onnx"), "a.npz vs q.onnx | , | ");
        QCOMPARE(given("m.onnx b.npz q.onnx"), "m.onnx vs b.npz | ,q.onnx | ");
        QCOMPARE(given("m.onnx q.onnx x.npz y.npz"), "m.onnx vs q.onnx | , | x.npz,y.npz");
        QCOMPARE(dropped("x.npz a_int8.onnx b.onnx"), "b.onnx vs a_int8.onnx | , | x.npz");
        QCOMPARE(dropped("a_int8.onnx b.onnx device.npz ref.npz"), "ref.npz vs device.npz | b.onnx,a_int8.onnx | ");
        QCOMPARE(dropped("device.npz m.onnx"), "m.onnx vs device.npz | , | ");
        QCOMPARE(dropped("device_int8.npz m.onnx"), "m.onnx vs device_int8.npz | , | ");
        QCOMPARE(dropped("device.onnx reference.npz"), "reference.npz vs device.onnx | , | ");

        // A recent item must not come back with its files in other roles.
        const Files files{.dumps = {{{qs("a.npz")}, {qs("b.npz")}}}, .candidateModel = qs("q.onnx")};
        QCOMPARE(files.paths(), (QStringList{qs("a.npz"), qs("b.npz")}));
    }

    void twoModelsRunOnRandomInputsOrOnFiles()
    {
        Desk desk;
        drop(*desk.workspace, {desk.folder.write("converted.onnx", modelWith("Tanh")),
                               desk.folder.write("fp32.onnx", modelWith("Sigmoid"))});
        VERIFY_CONTAINS(desk.label("runtimeState"), "Models run in ONNX Runtime");
        QVERIFY(!find<QPushButton>(desk.window, "ahead").isEnabled());
        desk.select("Run on", "Random inputs");
        QVERIFY(!find<QPushButton>(desk.window, "ahead").isEnabled());
        QCOMPARE(unnamedControls(desk.window), Strings());
        type(*desk.window.findChild<QDialog*>()->findChildren<QSpinBox*>().back(), "5");
        click(desk.window, "Compare");
        VERIFY_CONTAINS(visibleText(desk.window), "fp32.onnx vs converted.onnx");
        VERIFY_CONTAINS(visibleText(desk.window), "[1, 5, 8]");
        VERIFY_CONTAINS(visibleText(desk.window), "Sigmoid(");

        choose(desk.window, "Change the files");
        QCOMPARE(desk.window.findChildren<QDialog*>().back()->findChildren<QSpinBox*>().back()->value(), 5);
        desk.select("Run on", "Inputs from files");
        answerDialog({desk.write("p.npz", {layerOf("x", {1, 3, 8}, scattered)}),
                      desk.write("q.npz", {layerOf("x", {1, 4, 8}, scattered)})});
        click(desk.window, "Inputs file");
        click(desk.window, "Compare");
        VERIFY_CONTAINS(visibleText(desk.window), "2 inputs");
    }

    void theFormSaysWhenARuntimeCannotBeUsed()
    {
        Desk desk;
        click(desk.window, "Open dumps");
        QVERIFY(!contains(visibleText(desk.window), "Runtime"));
        type(find<QWidget>(desk.window, "Model"), "m.onnx");
        answerDialog({desk.folder / "absent.so"});
        click(desk.window, "Runtime file");
        VERIFY_CONTAINS(desk.label("runtimeState"), "absent.so");
    }

    void theExampleShowsAnInt8FaultByItsOwnError()
    {
        const std::string faulty(example::faultyLayer);
        Desk desk;
        click(desk.window, "Open the example");
        VERIFY_CONTAINS(desk.diagnosis(), faulty + ", channel 11");
        VERIFY_CONTAINS(desk.diagnosis(), "device");
        QVERIFY(find<QPushButton>(desk.window, "Own").isChecked());
        const std::string own = desk.cell(faulty, "Own SNR");
        QVERIFY(own != desk.cell(faulty, "SNR"));
        VERIFY_CONTAINS(desk.label("layerFigures"), "SNR " + own);
        click(desk.window, "Inherited");
        VERIFY_CONTAINS(desk.label("layerFigures"), "SNR " + desk.cell(faulty, "SNR"));

        click(desk.window, "Show the layer");
        VERIFY_CONTAINS(desk.plot().data().series[0].name.toStdString(), "Own SNR");
        QCOMPARE(desk.plot().data().series[1].name, u"Inherited");

        click(desk.window, "Quantisation");
        QCOMPARE(unnamedControls(desk.window), Strings());
        QVERIFY(desk.cell(faulty, "SNR", "Weights").ends_with(" dB"));
        QVERIFY(desk.cell("stem/conv", "Used", "Quantisers").ends_with("%"));
        answerDialog({desk.folder / "ranges.csv"});
        click(desk.window, "Save the table of quantisers");
        VERIFY_CONTAINS(desk.folder.read("ranges.csv"), "\nstem/conv,");
        clickRow(desk.table("Quantisers"), "stem/conv");
        click(desk.window, "Layers");
        QCOMPARE(desk.label("layerName"), std::string("stem/conv"));
    }
};

ASSAY_TEST(ModelsTest)
#include "models_test.moc"

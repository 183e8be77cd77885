// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/tensors/npz_writer.h"
#include "tests/fixtures/tensors/made_dumps.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

using namespace assay;
using namespace assay::tensors;
using namespace assay::test;
using namespace std::string_literals;

namespace {

std::string sampleBytes(const std::string& name)
{
    return orThrow(readFile(sourcePath("tests/core/tensors/samples/same/" + name)));
}

} // namespace

class BadDumpTest : public QObject {
    Q_OBJECT

private slots:
    void aCutFileIsNeverReadAsWhole()
    {
        const Scratch scratch;
        for (const auto& entry : fs::directory_iterator(sourcePath("tests/core/tensors/samples/same"))) {
            const std::string name = entry.path().filename();
            const std::string whole = sampleBytes(name);
            for (auto size = std::ssize(whole) - 1; size >= 0; size -= 13) {
                const std::string problem = firstProblem(scratch.write(name, whole.substr(0, size)));
                QVERIFY2(contains(problem, name), fmt::format("{} cut to {}: {}", name, size, problem).c_str());
            }
        }
    }

    void damageToAChecksummedFileNeverChangesAValue()
    {
        const Scratch scratch;
        for (const char* name : {"plain.npz", "compressed.npz", "plain.pt", "packed.pkl.gz", "packed.pkl.xz"}) {
            const std::string whole = sampleBytes(name);
            const Doubles right = valuesOfLayer(openedDump(scratch.write(name, whole)).layers[0]);
            for (std::size_t at = 0; at < whole.size(); at += 3) {
                std::string damaged = whole;
                damaged[at] ^= 0x10;
                const fs::path file = scratch.write(name, damaged);
                QVERIFY2(!firstProblem(file).empty() || valuesOfLayer(openedDump(file).layers[0]) == right,
                         fmt::format("{} at {}", name, at).c_str());
            }
        }
    }

    void aBadChecksumCostsOnlyItsLayer()
    {
        const Scratch scratch;
        savedNpz(scratch / "a.npz", {floatLayer("big", {90000}, randomFloats(90000, 1)), floatLayer("b", {1}, {7})});
        std::string bytes = scratch.read("a.npz");
        bytes[200000] ^= 1;
        const fs::path file = scratch.write("a.npz", bytes);
        VERIFY_CONTAINS(firstProblem(file), "a.npz: it is damaged: the checksum of 'big.npy' is wrong");
        QCOMPARE(valuesOfLayer(openedDump(file).layers.at(1)), Doubles{7});
    }

    void aHeaderMayNotClaimMoreThanTheFileHolds()
    {
        const Scratch scratch;
        VERIFY_CONTAINS(firstProblem(scratch.write("a.npy", npyHeader(ElementType::Float32, {1 << 30, 1024}) + "1234")),
                        "the header claims [1073741824, 1024]");
        const std::string header = R"({"a":{"dtype":"F32","shape":[100],"data_offsets":[0,400]},)"
                                   R"("b":{"dtype":"F32","shape":[1],"data_offsets":[0,4]}})";
        const fs::path file = scratch.write("a.safetensors", safetensorsFile(header, bytesOfNumber(3.F)));
        VERIFY_CONTAINS(firstProblem(file), "400 bytes are needed");
        QCOMPARE(valuesOfLayer(openedDump(file).layers.at(1)), Doubles{3});
    }

    void aPickleOfAnotherClassIsNotedAndNotRun()
    {
        const Scratch scratch;
        const std::string made = (scratch / "made").string();
        const std::string call = "cos\nmkdir\nX" + bytesOfNumber<std::uint32_t>(made.size()) + made + "\x85R";
        VERIFY_CONTAINS(firstProblem(scratch.write("a.pkl", "\x80\2" + call + ".")), "os.mkdir, which is never run");
        std::string mixed = sampleBytes("protocol2.pkl");
        mixed.insert(mixed.size() - 1, "X\1\0\0\0z"s + call + "s");
        const Dump dump = openedDump(scratch.write("b.pkl", mixed));
        QCOMPARE(dump.layers.size(), 2U);
        VERIFY_CONTAINS(dump.notes.at(0), "z (os.mkdir");
        QVERIFY(!fs::exists(made));
    }

    void aLongListOfFloatsIsSkipped()
    {
        const Scratch scratch;
        std::string list = "](";
        for (int i = 0; i < 1'100'000; ++i) {
            list.append("G\x3f\xf8\0\0\0\0\0\0", 9);
        }
        std::string mixed = sampleBytes("protocol2.pkl");
        mixed.insert(mixed.size() - 1, "X\1\0\0\0z"s + list + "es");
        QCOMPARE(layerNames(openedDump(scratch.write("a.pkl", mixed))), (Strings{"stem/conv", "head"}));
    }

    void aDumpRewrittenWhileOpenSaysSo()
    {
        const Scratch scratch;
        for (const char* name : {"plain.npz", "protocol4.pkl", "plain.safetensors", "plain.pt"}) {
            for (const std::string& content : {"short"s, sampleBytes(name) + "longer"}) {
                const Dump dump = openedDump(scratch.write(name, sampleBytes(name)));
                scratch.write(name, content);
                Progress progress;
                VERIFY_FAILS(readValues(dump.layers[0], progress), "rewritten");
            }
        }
    }

    void whatIsNoDumpSaysWhatItIs()
    {
        const Scratch scratch;
        VERIFY_CONTAINS(firstProblem(scratch / "absent.npz"), "absent.npz");
        VERIFY_CONTAINS(firstProblem(scratch.path()), "holds no arrays");
        VERIFY_CONTAINS(firstProblem(scratch.write("a.npz", "")), "it is empty");
        VERIFY_CONTAINS(firstProblem(scratch.write("a.npz", "version https://git-lfs.github.com/spec/v1\n")),
                        "Git LFS");
        VERIFY_CONTAINS(firstProblem(scratch.write("a.md", "Dear reader,\n")), "it is text");
        VERIFY_CONTAINS(firstProblem(scratch.write("a.pt", "\1\2\3\4")), "does not start as a .pt file does");
    }
};

ASSAY_TEST(BadDumpTest)
#include "bad_input_test.moc"

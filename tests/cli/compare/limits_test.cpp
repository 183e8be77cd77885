// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/limits.h"
#include "core/tensors/npz_writer.h"
#include "tests/fixtures/tensors/made_dumps.h"
#include "tests/support/run_cli.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <zlib.h>

using namespace assay;
using namespace assay::test;
using tensors::ElementType;

namespace {

std::string repeatedText(std::string_view text, std::size_t times)
{
    std::string all;
    for (; times > 0; --times) {
        all += text;
    }
    return all;
}

/// Past this much memory an allocation fails, and the command with it.
CliRun runCapped(const Strings& arguments, std::uint64_t megabytes = 256)
{
    return runCli(arguments, megabytes << 20);
}

} // namespace

class DumpLimitsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { qputenv("ASSAY_THREADS", "2"); }
    void cleanupTestCase() { qunsetenv("ASSAY_THREADS"); }

    void inputPastALimitIsRefusedByName_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QByteArray>("cause");
        QTest::addColumn<int>("megabytes");
        const auto row = [](const char* name, const std::string& content, const char* cause, int megabytes = 256) {
            QTest::newRow(name) << QByteArray::fromStdString(content) << QByteArray(cause) << megabytes;
        };
        const std::string pickle = "\x80\4";
        row("rank", tensors::npyHeader(ElementType::Int8, tensors::Shape(33, 1)) + "1", "the limit is 32");
        row("shape", tensors::npyHeader(ElementType::Int8, {1L << 40, 1L << 40}), "more values than any file");
        row("string", pickle + "\x8e" + bytesOfNumber(std::uint64_t{1} << 40), "bytes should follow");
        row("header", bytesOfNumber(std::uint64_t{3} << 30) + "{}", "bytes should follow");
        row("pickle nesting", pickle + "]" + repeatedText("\x85", 100'000) + ".", "limit of 256");
        row("JSON nesting", safetensorsFile("{\"a\":" + repeatedText("[", 100'000), ""), "limit of 256");
        row("shared parts", pickle + "]" + repeatedText("2\x86", 100) + ".", "limit of 1000000 layers");
        row("marks", pickle + repeatedText("(", limits::pickleValues + 1), "Python objects", 512);
        row("objects", pickle + "](" + repeatedText("K\1", limits::pickleValues) + "e.", "Python objects");
        row("layers",
            safetensorsFile("{" + repeatedText(R"("a":{"dtype":"I8"},)", limits::dumpLayers) + R"("a":{"b":0}})", ""),
            "limit of 1000000 layers", 512);
    }

    void inputPastALimitIsRefusedByName()
    {
        QFETCH(QByteArray, content);
        QFETCH(QByteArray, cause);
        QFETCH(int, megabytes);
        const Scratch scratch;
        const CliRun run = runCapped({"layers", scratch.write("odd.dump", content.toStdString())}, megabytes);
        VERIFY_CONTAINS(run.err, cause.constData());
        VERIFY_CONTAINS(run.err, "odd.dump");
        QCOMPARE(run.status, 2);
    }

    void aLayerLargerThanMemoryIsComparedPlainOrPacked()
    {
        const Scratch scratch;
        constexpr std::size_t blocks = 300;
        const std::string block(1 << 20, '\0');
        const std::string header = tensors::npyHeader(ElementType::Float32, {1, blocks, 512, 512});
        const fs::path plain = scratch.write("a.npy", header);
        fs::resize_file(plain, header.size() + blocks * block.size());
        const auto gzipped = [&](const std::string& bytes) {
            gzFile file = gzopen((scratch / "part").c_str(), "wb");
            gzwrite(file, bytes.data(), bytes.size());
            gzclose(file);
            return scratch.read("part");
        };
        const fs::path packed = scratch.write("a.npy.gz", gzipped(header) + repeatedText(gzipped(block), blocks));
        VERIFY_CONTAINS(runCapped({"compare", "-r", plain, "-f", packed}).out, "PASS:78643200, ERROR:     0");
    }
};

ASSAY_TEST(DumpLimitsTest)
#include "limits_test.moc"

// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/file.h"
#include "core/base/parallel.h"
#include "core/base/progress.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

using namespace assay;
using namespace assay::test;

class WorkTest : public QObject {
    Q_OBJECT

private slots:
    void nestedLoopsVisitEachIndexOnce()
    {
        std::vector<std::atomic<int>> visits(400);
        parallelFor(20, [&](std::size_t i) { parallelFor(20, [&](std::size_t j) { ++visits[i * 20 + j]; }); });
        QVERIFY(std::ranges::all_of(visits, [](const auto& count) { return count == 1; }));
    }

    void failuresKeepTheirKindAcrossThreads()
    {
        Progress progress;
        progress.cancel();
        const auto stopped = guarded([&] { parallelFor(8, [&](std::size_t) { progress.stopIfCancelled(); }); });
        QCOMPARE(stopped.error().kind, Error::Kind::Cancelled);
        QCOMPARE(guarded([] { return std::vector<int>().at(1); }).error().kind, Error::Kind::Internal);
    }

    void readingSaysWhyItFails()
    {
        const Scratch scratch;
        VERIFY_OK(writeFile(scratch / "a", "12345678"));
        VERIFY_FAILS(readFile(scratch / "a", 4), "limit");
        VERIFY_FAILS(readFile(scratch.path()), "a folder");
        const auto file = InputFile::open(scratch / "a");
        std::array<char, 9> bytes{};
        VERIFY_FAILS(file->read(0, bytes.data(), 9), "cut short");
        fs::resize_file(scratch / "a", 2);
        VERIFY_FAILS(file->read(0, bytes.data(), 8), "rewritten");
    }
};

ASSAY_TEST(WorkTest)
#include "work_test.moc"

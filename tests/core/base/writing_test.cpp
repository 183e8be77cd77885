// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/file.h"
#include "core/base/json.h"
#include "tests/support/test.h"

#include <QScopeGuard>
#include <nlohmann/json.hpp>

#include "tests/support/scratch.h"
#include <csignal>
#include <sys/resource.h>

using namespace assay;
using namespace assay::test;

class WritingTest : public QObject {
    Q_OBJECT

private slots:
    void aShortFileThatDoesNotFitLeavesTheOldOne()
    {
        const Scratch scratch;
        const fs::path file = scratch.write("notes.json", "old");
        const auto written = [&] {
            rlimit usual{};
            ::getrlimit(RLIMIT_FSIZE, &usual);
            const rlimit small{100, usual.rlim_max};
            const auto handler = std::signal(SIGXFSZ, SIG_IGN);
            const auto restore = qScopeGuard([&] {
                ::setrlimit(RLIMIT_FSIZE, &usual);
                std::ignore = std::signal(SIGXFSZ, handler);
            });
            ::setrlimit(RLIMIT_FSIZE, &small);
            return writeFile(file, std::string(200, 'x'));
        }();
        QVERIFY(!written);
        QCOMPARE(written.error().cause, "File too large");
        QCOMPARE(orThrow(readFile(file)), "old");
        QCOMPARE(std::distance(fs::directory_iterator(file.parent_path()), {}), 1);
    }

    void jsonEscapesTheControlsThatATerminalObeys()
    {
        const Json name = "a\u009b\u00a0\u201b";
        QCOMPARE(formatJson(name), "\"a\\u009b\u00a0\u201b\"\n");
        QVERIFY(orThrow(parseJson(formatJson(name))) == name);
    }
};

ASSAY_TEST(WritingTest)
#include "writing_test.moc"

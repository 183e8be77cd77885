// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/folders.h"
#include "core/kneron/inputs/import.h"
#include "core/kneron/inputs/noise.h"
#include "tests/fixtures/kneron/made_case.h"
#include "tests/support/test.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

using namespace assay;
using namespace assay::kneron;
using namespace assay::test;

namespace {

/// Sees each rename before it is made, and may give an errno value with which to refuse it.
std::function<int(unsigned flags)> beforeRename;

} // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): it stands in for the C library's.
extern "C" int renameat2(int fromFolder, const char* from, int toFolder, const char* to, unsigned flags) noexcept
{
    if (const int refusal = beforeRename ? beforeRename(flags) : 0; refusal != 0) {
        errno = refusal;
        return -1;
    }
    return static_cast<int>(syscall(SYS_renameat2, fromFolder, from, toFolder, to, flags));
}

/// What an import does to the inputs that a case has already.
class KneronStagingTest : public QObject {
    Q_OBJECT

    static constexpr auto copyAll = fs::copy_options::recursive | fs::copy_options::copy_symlinks;
    const Strings m_samples{"knerex_input/in_0000.txt", "simulator_input/test_input.txt", "knerex_input_1/in_0000.txt",
                            "simulator_input_1/test_input.txt"};
    std::optional<Scratch> m_scratch;
    Progress m_progress;

    fs::path source(const fs::path& path, float value)
    {
        return m_scratch->write(path, packedInputs({{"a", {{value}}}, {"b", {{value}}}}));
    }
    Result<Imported> importFrom(const fs::path& from, bool overwrite = true, const fs::path& into = "case")
    {
        return importInputs(*m_scratch / into, {{from}, overwrite}, m_progress);
    }
    /// The first digit of each sample, or a dash where it is gone.
    std::string digits(const fs::path& folder = "case") const
    {
        std::string all;
        for (const std::string& sample : m_samples) {
            all += readFile(*m_scratch / folder / "input" / sample).value_or("-").front();
        }
        return all;
    }
    /// Imports, and keeps a copy of the case as a kill before each rename would leave it.
    std::vector<fs::path> statesOfImport(bool canExchange)
    {
        std::vector<fs::path> states;
        beforeRename = [&](unsigned flags) {
            fs::copy(*m_scratch / "case", *m_scratch / states.emplace_back(std::to_string(states.size())), copyAll);
            return flags == RENAME_EXCHANGE && !canExchange ? EINVAL : 0;
        };
        orThrow(importFrom(source("new.xz", 2)));
        beforeRename = {};
        return states;
    }
    std::ptrdiff_t entries(const fs::path& folder) const
    {
        return std::distance(fs::directory_iterator(*m_scratch / folder / "input"), {});
    }

private slots:
    void init()
    {
        beforeRename = {};
        m_scratch.emplace();
        VERIFY_OK(importFrom(source("old.xz", 1)));
    }

    void aSourceIsNeverDeleted()
    {
        const fs::path inside = source("case/input/knerex_input_1/deep/mine.xz", 2);
        fs::create_symlink(inside, *m_scratch / "link.xz");
        fs::create_directories(*m_scratch / "capture/0_inputs");
        fs::create_symlink(inside, *m_scratch / "capture/0_inputs/s.xz");
        for (const fs::path& path : {inside, *m_scratch / "case/input/simulator_input_1/deep/mine.xz",
                                     *m_scratch / "link.xz", *m_scratch / "capture"}) {
            VERIFY_FAILS(importFrom(path), "would delete the source");
        }
        VERIFY_FAILS(importFrom(*m_scratch / "case/input/knerex_input"), "would delete the source");
        QVERIFY(isFile(inside));
        QCOMPARE(digits(), "1111");

        VERIFY_OK(importFrom(source("case/input/knerex_input.xz", 3)));
        QCOMPARE(digits(), "3333");
    }

    void noiseNeverReplacesWhatItReads()
    {
        VERIFY_OK(addNoise(*m_scratch / "case", {{3}}, m_progress));
        fs::remove(*m_scratch / "case/input/simulator_input");
        fs::create_symlink("simulator_input_sigma3", *m_scratch / "case/input/simulator_input");
        VERIFY_FAILS(addNoise(*m_scratch / "case", {{3}, 1, true}, m_progress), "would delete the source");
    }

    void aKillLeavesEachInputWhole()
    {
        Strings found;
        for (const fs::path& state : statesOfImport(true)) {
            found.push_back(digits(state));
        }
        QCOMPARE(found, (Strings{"1111", "2211", "2211", "2222"}));
        QCOMPARE(entries("case"), 4);
    }

    void theNextRunMendsAKillWhereNamesCannotBeExchanged()
    {
        const auto states = statesOfImport(false);
        QCOMPARE(digits(), "2222");
        QVERIFY(std::ranges::any_of(states, [&](const fs::path& state) { return digits(state) == "--11"; }));
        for (const fs::path& state : states) {
            VERIFY_FAILS(importFrom(*m_scratch / "new.xz", false, state), "--overwrite");
            QCOMPARE(digits(state).find('-'), std::string::npos);
            QCOMPARE(entries(state), 4);
        }
    }

    void aFailedRenameTakesAllBack()
    {
        for (const bool canExchange : {true, false}) {
            int exchanges = 0;
            int failures = 2;
            beforeRename = [&](unsigned flags) {
                exchanges += flags == RENAME_EXCHANGE ? 1 : 0;
                if (exchanges == 3 && failures-- > 0) {
                    return EIO;
                }
                return flags == RENAME_EXCHANGE && !canExchange ? EINVAL : 0;
            };
            const auto imported = importFrom(source("new.xz", 2));
            beforeRename = {};
            VERIFY_FAILS(imported, "knerex_input_1: Input/output error");
            QCOMPARE(digits(), "1111");
            QCOMPARE(entries("case"), 4);
        }
    }
};

ASSAY_TEST(KneronStagingTest)
#include "staging_test.moc"

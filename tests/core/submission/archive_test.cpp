// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/apply/apply.h"
#include "core/submission/reports/reports.h"
#include "core/submission/runs/pile.h"
#include "core/submission/tree/unpack.h"
#include "tests/fixtures/submission/archives.h"
#include "tests/fixtures/submission/submissions.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

#include <random>

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

class ArchiveTest : public QObject {
    Q_OBJECT

    using Kind = ArchiveMember::Kind;

    const Strings m_endings{".tar.gz", ".tar.zst", ".tar.xz", ".zip", ".tar"};
    const std::vector<Member> m_few{{"a", "", Kind::Folder}, {"a/one.txt", "first file"}, {"a/two.txt", noise(700)}};
    SubmissionBuilder m_builder{"v6.0"};
    std::unique_ptr<Scratch> m_scratch;
    Progress m_progress;

    static std::string noise(std::size_t size)
    {
        std::mt19937 random(size);
        std::string bytes(size, '\0');
        std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
        return bytes;
    }

    fs::path stored(const std::vector<Member>& members, const std::string& ending = ".tar.gz") const
    {
        return m_scratch->write("packed" + ending, packed(members, ending));
    }

    Report reportOn(const fs::path& path) { return orThrow(check(openFolder(path), m_progress)); }

    Result<Snapshot> unpacked(std::string_view bytes, const UnpackLimits& most = {})
    {
        return unpackArchive(m_scratch->write("bytes", bytes), m_progress, most).map([](const Unpacked& found) {
            Snapshot files;
            walk(found.top, "", [&](const std::string& path, const NodePtr& node) {
                if (node->isFile()) {
                    files[path] = orThrow(node->content->read());
                }
                return true;
            });
            return files;
        });
    }

private slots:
    void init()
    {
        m_scratch = std::make_unique<Scratch>();
        m_builder = soundSubmission("v6.0");
    }

    void everyKindGivesTheFoldersReport()
    {
        invalidateRun(m_builder, resnet + "/Offline");
        m_builder.write("notes/plan.txt", "not a division");
        m_builder.write(resnet + "/Offline/accuracy/größe 提出.txt", "x");
        m_builder.put(acme + "/src/notes", Node::link("../../../notes"));
        m_builder.put(acme + "/src/empty", Node::folder());
        VERIFY_OK(m_builder.writeTo(*m_scratch / "tree"));
        const std::string wanted = reportAsJson(reportOn(*m_scratch / "tree")).dump(1);
        VERIFY_CONTAINS(wanted, "upload.link");
        for (const std::string& ending : m_endings) {
            for (const std::string prefix : {"", "./", "one/two/"}) {
                QCOMPARE(reportAsJson(reportOn(stored(membersOf(m_builder.tree(), prefix), ending))).dump(1), wanted);
            }
        }
    }

    void whatLiesBesideTheWrapperIsNamed()
    {
        auto members = membersOf(m_builder.tree(), "mine/");
        members.insert(members.end(), {{"__MACOSX/mine/closed/._Acme", "x"}, {"letter.txt", "x"}});
        const Submission opened = openFolder(stored(members, ".zip"));
        QCOMPARE(opened.notices, Strings{"Only the archive's folder mine was opened, and not letter.txt."});
        members.push_back({"theirs/open/Beta/README.md", "x"});
        VERIFY_FAILS(openSubmission(stored(members), {}, m_progress), "more than one submission");
    }

    void unsafeMembersAreFindingsAndAreNeverWritten()
    {
        fs::create_directory(*m_scratch / "outside");
        const std::vector<Member> unsafe{{(*m_scratch / "outside/absolute").string(), "x"},
                                         {"../outside/up", "x"},
                                         {"closed/Acme/../../../outside/round", "x"},
                                         {"closed\\..\\..\\outside\\windows", "x"},
                                         {"C:/outside/drive", "x"},
                                         {"way/through", "x"},
                                         {"closed", "a file over a folder"},
                                         {"closed/Acme/same", "../outside/up", Kind::HardLink}};
        auto members = membersOf(m_builder.tree());
        members.push_back({"way", "../outside", Kind::Link});
        members.insert(members.end(), unsafe.begin(), unsafe.end());
        const Submission opened = openFolder(stored(members));
        const Report report = orThrow(check(opened, m_progress));
        QCOMPARE(rulesOf(report, Severity::Error), Strings{"archive.member"});
        Strings found;
        Strings wanted;
        std::ranges::transform(report.findingsAt(""), std::back_inserter(found), &Finding::found);
        std::ranges::transform(unsafe, std::back_inserter(wanted), &Member::path);
        QCOMPARE(found, wanted);

        const Plan plan = planned(opened);
        QVERIFY(!plan.before.passes() && plan.after.passes());
        VERIFY_OK(saveCopy(plan, *m_scratch / "copy", m_progress));
        QVERIFY(fs::is_empty(*m_scratch / "outside"));
        QVERIFY(reportOn(*m_scratch / "copy").passes());
    }

    void hardLinksAndRepeatedMembersReadAsTarUnpacksThem()
    {
        const auto files = unpacked(packed({{"a", "old"}, {"b", "a", Kind::HardLink}, {"./a", "new"}}, ".tar"));
        QVERIFY(files == (Snapshot{{"a", "new"}, {"b", "old"}}));
    }

    void largeFilesAndRunsOfZerosComeBackWhole()
    {
        const std::string zeros(400'000, '\0');
        const Snapshot wanted{{"1", noise(2'000'001)}, {"2", "x" + zeros + "y"}, {"3", ""}, {"4", zeros}};
        std::vector<Member> members;
        for (const auto& [path, bytes] : wanted) {
            members.push_back({path, bytes});
        }
        for (const std::string& ending : m_endings) {
            QVERIFY2(unpacked(packed(members, ending)) == wanted, ending.c_str());
        }
    }

    void severalStreamsReadAsOne()
    {
        const std::string tar = packed(m_few, ".tar");
        for (const char* ending : {".gz", ".xz", ".zst"}) {
            const auto files = unpacked(compressed(tar.substr(0, 1100), ending) + compressed(tar.substr(1100), ending));
            VERIFY_OK(files);
            QVERIFY(*files == orThrow(unpacked(tar)));
        }
        VERIFY_OK(unpacked(compressed(tar, ".gz") + std::string(100, '\0')));
        VERIFY_FAILS(unpacked(compressed(tar, ".gz") + "more"), "other bytes follow");
    }

    void aCutAtAnyByteIsRefused()
    {
        for (const char* ending : {".tar.gz", ".tar.zst", ".tar.xz", ".zip"}) {
            const std::string whole = packed(m_few, ending);
            for (std::size_t size = 0; size < whole.size(); ++size) {
                const auto files = unpacked(whole.substr(0, size));
                QVERIFY2(!files && files.error().kind == Error::Kind::Input,
                         fmt::format("{} at {}", ending, size).c_str());
            }
        }
    }

    void aTarFileMustEndWhereItSaysSo()
    {
        const std::string tar = packed(m_few, ".tar");
        constexpr std::size_t lastHeader = 1536;
        VERIFY_FAILS(unpacked(tar.substr(0, lastHeader)), "cut short");
        VERIFY_FAILS(unpacked(compressed(tar.substr(0, lastHeader), ".gz")), "cut short");
        VERIFY_FAILS(unpacked(std::string(tar).replace(lastHeader, 512, 512, '\0')), "more data follows");
        VERIFY_FAILS(unpacked(tar + tar), "more data follows");
    }

    void aChangedByteIsRefusedOrChangesNothing()
    {
        for (const char* ending : {".tar.gz", ".tar.xz", ".zip"}) {
            std::string bytes = packed(m_few, ending);
            const Snapshot wanted = orThrow(unpacked(bytes));
            for (std::size_t place = 0; place < bytes.size(); ++place) {
                bytes[place] ^= 4;
                const auto files = unpacked(bytes);
                bytes[place] ^= 4;
                QVERIFY2(files ? *files == wanted : files.error().kind == Error::Kind::Input,
                         fmt::format("{} at {}", ending, place).c_str());
            }
        }
    }

    void aWrongChecksumAtTheVeryEndIsFound()
    {
        std::string bytes = compressed(packed(m_few, ".tar") + std::string(1 << 20, '\0'), ".gz");
        bytes[bytes.size() - 6] ^= 1;
        VERIFY_FAILS(unpacked(bytes), "the checksum is wrong");
    }

    void whatIsNoArchiveSaysSo()
    {
        VERIFY_FAILS(unpacked(compressed("a text", ".gz")), "neither a tar nor a zip");
        VERIFY_FAILS(openSubmission(m_scratch->write("empty.zip", ""), {}, m_progress), "it is empty");
        VERIFY_FAILS(openSubmission(m_scratch->write("a.txt", "a"), {}, m_progress), "neither a folder nor an archive");
    }

    void limitsAreKept()
    {
        const std::vector<Member> members{{"a/b/c", std::string(6000, 'x')}, {"d", std::string(6000, 'x')}};
        for (const std::string& ending : m_endings) {
            VERIFY_OK(unpacked(packed(members, ending), {.bytes = 30'000, .entries = 4}));
            VERIFY_FAILS(unpacked(packed(members, ending), {.bytes = 11'000}), "unpacks to more than the limit");
            VERIFY_FAILS(unpacked(packed(members, ending), {.entries = 3}), "limit of 3 files");
        }
        std::string deep;
        for (int level = 0; level <= limits::nesting; ++level) {
            deep += "d/";
        }
        VERIFY_FAILS(unpacked(packed({{deep + "file", "x"}}, ".tar")), "nested deeper");
    }

    void aFixSavesTheCopyThatTheFolderWouldGive()
    {
        untruncate(m_builder, resnet + "/Offline");
        m_builder.write("assets/logo.svg", "<svg/>");
        VERIFY_OK(m_builder.writeTo(*m_scratch / "tree"));
        VERIFY_OK(saveCopy(planned(openFolder(*m_scratch / "tree")), *m_scratch / "wanted", m_progress));
        const fs::path archive = stored(membersOf(m_builder.tree(), "wrap/"), ".tar.zst");
        const std::string before = orThrow(readFile(archive));
        const Plan plan = planned(openFolder(archive));
        VERIFY_FAILS(applyInPlace(plan, m_progress), "which Assay only reads");
        VERIFY_FAILS(undo(archive, m_progress), "which Assay only reads");
        VERIFY_FAILS(assignPrivateIds(plan.original, plan.before), "which Assay only reads");
        VERIFY_OK(saveCopy(plan, *m_scratch / "copy", m_progress));
        QVERIFY(snapshotOf(*m_scratch / "copy") == snapshotOf(*m_scratch / "wanted"));
        QVERIFY(orThrow(readFile(archive)) == before);
    }

    void aReplacedArchiveIsNoticedAndReadAnew()
    {
        const Submission first = openFolder(stored(membersOf(m_builder.tree()), ".tar"));
        QVERIFY(orThrow(check(first, m_progress)).passes());
        QVERIFY(!orThrow(findChange(first, m_progress)));
        invalidateRun(m_builder, resnet + "/Offline");
        m_builder.write("README.md", noise(20'000));
        const fs::path archive = stored(membersOf(m_builder.tree()), ".tar");
        QCOMPARE(orThrow(findChange(first, m_progress)).value_or(""), "packed.tar");
        VERIFY_FAILS(saveCopy(planned(first), *m_scratch / "copy", m_progress), "has changed");
        QVERIFY(!orThrow(check(orThrow(openSubmission(archive, {}, m_progress, first.cache)), m_progress)).passes());
    }

    void looseRunsOpenToo()
    {
        const Tree runs({}, m_builder.tree().find(resnet + "/Offline/performance"));
        const Pile pile = orThrow(openPile(stored(membersOf(runs, "logs/")), {}, "", m_progress));
        QCOMPARE(pile.report.results.size(), 1U);
        QVERIFY(pile.report.results.front().valid);
        QVERIFY(!orThrow(findChangeInPile(pile.source, m_progress)));
    }

    void stopIsObeyed()
    {
        Progress stopped;
        stopped.cancel();
        for (const std::string& ending : m_endings) {
            const auto result = unpackArchive(stored(m_few, ending), stopped);
            QVERIFY(!result && result.error().kind == Error::Kind::Cancelled);
        }
    }
};

ASSAY_TEST(ArchiveTest)
#include "archive_test.moc"

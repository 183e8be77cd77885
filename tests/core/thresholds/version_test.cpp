// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/thresholds/frameworks.h"
#include "tests/core/thresholds/built_in.h"
#include "tests/support/test.h"

using namespace assay;
using namespace assay::thresholds;
using namespace assay::test;

namespace {

/// Those of the versions, which have spaces between them, that the specifier holds.
std::string held(std::string_view specifier, std::string_view versions)
{
    const auto parsed = orThrow(Specifier::parse(specifier));
    Strings kept;
    for (const auto text : split(versions, ' ')) {
        if (parsed.holds(versionOf(text))) {
            kept.emplace_back(text);
        }
    }
    return join(kept, " ");
}

std::string versionNamed(std::string_view text, std::string_view framework)
{
    const auto version = versionIn(text, framework);
    return version ? version->text() : "none";
}

} // namespace

class VersionTest : public QObject {
    Q_OBJECT

private slots:
    void spellsVersionsCanonically()
    {
        QCOMPARE(versionOf(" V03.010-Preview_2 ").text(), "3.10rc2");
        QCOMPARE(versionOf("0!3.1beta0-5.DEV").text(), "3.1b0.post5.dev0");
        QCOMPARE(versionOf("2!3r+ROCm-06_x").text(), "2!3.post0+rocm.6.x");
    }

    void refusesWhatIsNoVersion()
    {
        for (const auto* text : {"", "latest", "3.", "3..1", "3.x", "3+", "3+a..b", "vv3", "3 rc1", "3.dev1a1", "!3"}) {
            VERIFY_FAILS(Version::parse(text), "is not a version");
        }
    }

    void ordersEveryPairOfVersions()
    {
        const auto rising =
            split("3.dev9 3.dev11 3a2.dev0 3a2 3a2.post0 3b0 3rc1 3 3+cpu 3+cpu.1 3+9 3+11 3.post1.dev2 "
                  "3.post1 3.0.1 3.9 3.10 99999999999999999999 100000000000000000000 1!0",
                  ' ');
        for (std::size_t i = 0; i < rising.size(); ++i) {
            for (std::size_t j = 0; j < rising.size(); ++j) {
                QCOMPARE(versionOf(rising[i]) < versionOf(rising[j]), i < j);
            }
        }
        QVERIFY(versionOf("3") == versionOf("3.0.0"));
    }

    void appliesEachOperator()
    {
        constexpr auto near = "3.0 3.1.dev0 3.1rc1 3.1 3.1+cpu 3.1.post1 3.1.4 3.10 4";
        QCOMPARE(held("==3.1.0", near), "3.1 3.1+cpu");
        QCOMPARE(held("==3.1+cpu", near), "3.1+cpu");
        QCOMPARE(held("==3.1.*", near), "3.1.dev0 3.1rc1 3.1 3.1+cpu 3.1.post1 3.1.4");
        QCOMPARE(held("!=3.1.*", near), "3.0 3.10 4");
        QCOMPARE(held("<3.1", near), "3.0");
        QCOMPARE(held("<3.1rc2", near), "3.0 3.1.dev0 3.1rc1");
        QCOMPARE(held("<=3.1", near), "3.0 3.1.dev0 3.1rc1 3.1 3.1+cpu");
        QCOMPARE(held(">3.1", near), "3.1.4 3.10 4");
        QCOMPARE(held(">3.1rc1, <3.2", near), "3.1 3.1+cpu 3.1.post1 3.1.4");
        QCOMPARE(held(" >= 3.1 ,, != 3.1.4,<4", near), "3.1 3.1+cpu 3.1.post1 3.10");
        QCOMPARE(held("~=3.1", near), "3.1 3.1+cpu 3.1.post1 3.1.4 3.10");
        QCOMPARE(held("~=3.1.1", near), "3.1.4");
        QCOMPARE(held("===3.1", near), "3.1");
        QCOMPARE(held("==3.*", "3 1!3"), "3");
        QCOMPARE(held("", near), near);
    }

    void explainsInvalidSpecifiers()
    {
        VERIFY_FAILS(Specifier::parse("3.1"), "must start with");
        VERIFY_FAILS(Specifier::parse(">=3 <4"), "Put commas");
        VERIFY_FAILS(Specifier::parse(">=3.*"), "only with == and !=");
        VERIFY_FAILS(Specifier::parse("<3+cpu"), "only with == and !=");
        VERIFY_FAILS(Specifier::parse("==3rc1.*"), "plain numbers");
        VERIFY_FAILS(Specifier::parse("~=3"), "two numbers");
    }

    void findsAFrameworksVersionInFreeText()
    {
        QCOMPARE(versionNamed("TensorRT 10.11, CUDA 12.9", "cuda"), "12.9");
        QCOMPARE(versionNamed("TensorRT-LLM v0.18, TensorRT 10.8.0.43", "TensorRT"), "10.8.0.43");
        QCOMPARE(versionNamed("vLLM 0.9.0.2.dev108+g71faa1880, torch==2.7.0a0", "PyTorch"), "2.7.0a0");
        QCOMPARE(versionNamed("TensorRT 10.11-cuda12", "tensorrt"), "10.11");
        QCOMPARE(versionNamed("PyTorch, CUDA 12.9", "pytorch"), "none");
        QVERIFY(!namesFramework("TensorRT-LLM 1.0", "TensorRT"));
        QCOMPARE(firstVersionedFramework("Qwen3 on PyTorch, ROCm 6.4"), "ROCm");
    }
};

ASSAY_TEST(VersionTest)
#include "version_test.moc"

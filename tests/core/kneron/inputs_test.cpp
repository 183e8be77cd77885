// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/folders.h"
#include "core/kneron/inputs/import.h"
#include "core/kneron/inputs/noise.h"
#include "core/tensors/npz_writer.h"
#include "core/tensors/number_text.h"
#include "tests/fixtures/kneron/made_case.h"
#include "tests/support/test.h"

#include <fmt/ranges.h>

#include <cmath>

using namespace assay;
using namespace assay::kneron;
using namespace assay::test;

class KneronInputsTest : public QObject {
    Q_OBJECT

    const Scratch m_scratch;
    std::optional<MadeCase> m_made;
    Progress m_progress;

    fs::path npz(const std::string& name, const tensors::Shape& shape, const std::vector<float>& values)
    {
        orThrow(tensors::writeNpz(m_scratch / "a.npz", {tensors::makeLayer(name, shape, values)}, m_progress));
        return m_scratch / "a.npz";
    }

private slots:
    void init()
    {
        fs::remove_all(m_scratch / "cnn");
        m_made.emplace(m_scratch, "cnn/net");
    }

    void noiseHasTheSigmaOfTheWholeFolder()
    {
        constexpr int count = 20'000;
        m_made->write("input/knerex_input/in_0000.txt", fmt::format("{}", fmt::join(std::vector(count, 0), "\n")));
        m_made->write("input/knerex_input/in_0001.txt", "-56\n200\n");
        m_made->write("input/knerex_input_1/in_0000.txt", "0\n768\n");
        const auto folders = orThrow(addNoise(m_made->path(), {{3}}, m_progress));
        QCOMPARE(folders[0].sigma, 1.0);
        QCOMPARE(folders[1].sigma, 3.0);
        QCOMPARE(folders[1].folder.filename().string(), "simulator_input_sigma3_1");
        double sum = 0;
        double squares = 0;
        for (const double value : orThrow(tensors::readNumbers(folders[0].folder / "in_0000.txt", m_progress))) {
            sum += value;
            squares += value * value;
        }
        QVERIFY(std::abs(sum / count) < 0.03 && std::abs(std::sqrt(squares / count) - 1) < 0.03);
    }

    void noiseRepeatsAndKeepsWhatIsThere()
    {
        const auto make = [&](const NoiseRequest& request) {
            orThrow(addNoise(m_made->path(), request, m_progress));
            return m_made->read("input/simulator_input_sigma3/in_0000.txt");
        };
        const std::string first = make({{3}, 1});
        QCOMPARE(first.find('\n'), first.find('.') + 11);
        QCOMPARE(make({{3}, 2}), first);
        QVERIFY(make({{3}, 2, true}) != first);
        QCOMPARE(make({{1, 3}, 1, true}), first);
        VERIFY_FAILS(addNoise(m_made->path(), {{-1}}, m_progress), "above 0");
    }

    void importsPackedInputsInTheirOrder()
    {
        const fs::path packed = m_scratch.write("p.pkl.xz", packedInputs({{"z", {{1}, {2}}}, {"a", {{3, 4}, {5, 6}}}}));
        const auto imported = orThrow(importInputs(m_scratch / "cnn/fresh", {{packed}}, m_progress));
        QCOMPARE(imported.inputs[1].name, "a");
        QCOMPARE(m_scratch.read("cnn/fresh/input/knerex_input/in_0001.txt"), "2.000000\n");
        QCOMPARE(m_scratch.read("cnn/fresh/input/simulator_input_1/test_input.txt"), "3.000000\n4.000000\n");
    }

    void takesTheFirstArrayOfEachCapturedFile()
    {
        m_scratch.write("capture/1_inputs/s.xz", packedInputs({{"in", {{5, 6, 7, 8}}}}));
        m_scratch.write("capture/0_inputs/s.xz", packedInputs({{"in", {{1, 2, 3, 4}, {0, 0, 0, 0}}}}));
        QCOMPARE(orThrow(importInputs(m_made->path(), {{m_scratch / "capture"}, true}, m_progress)).inputs[0].samples,
                 2U);
        VERIFY_CONTAINS(m_made->read("input/knerex_input/in_0001.txt"), "5.000000\n6");
    }

    void splitsABatch()
    {
        VERIFY_OK(importInputs(m_made->path(), {{npz("x", {2, 2, 1, 2}, {1, 2, 3, 4, 5, 6, 7, 8})}, true}, m_progress));
        QCOMPARE(m_made->read("input/knerex_input/in_0001.txt"), "5.000000\n6.000000\n7.000000\n8.000000\n");
    }

    void aRefusedImportChangesNothing()
    {
        const std::string before = m_made->read("input/knerex_input/in_0000.txt");
        VERIFY_FAILS(importInputs(m_made->path(), {{npz("x", {4}, {1, 2, 3, 4})}}, m_progress), "--overwrite");
        VERIFY_FAILS(importInputs(m_made->path(), {{npz("x", {3}, {1, 2, 3})}, true}, m_progress), "has the shape [3]");
        VERIFY_FAILS(importInputs(m_made->path(), {{npz("x", {4}, {1, 2, NAN, 4})}, true}, m_progress), "holds nan");
        const fs::path uneven = m_scratch.write("u.xz", packedInputs({{"a", {{1}, {2}}}, {"b", {{3}}}}));
        VERIFY_FAILS(importInputs(m_made->path(), {{uneven}, true}, m_progress), R"(no array for the input "x")");
        VERIFY_FAILS(importInputs(m_made->path(), {{uneven}, true, true}, m_progress), "equally many");
        QCOMPARE(m_made->read("input/knerex_input/in_0000.txt"), before);
        QCOMPARE(std::distance(fs::directory_iterator(*m_made / "input"), {}), 2);
    }

    void overwritingALinkLeavesItsTarget()
    {
        m_made->remove("input/knerex_input");
        const fs::path shared = m_scratch.write("shared/in_0000.txt", "9\n");
        fs::create_directory_symlink(shared.parent_path(), *m_made / "input/knerex_input");
        VERIFY_OK(importInputs(m_made->path(), {{npz("x", {4}, {1, 2, 3, 4})}, true}, m_progress));
        QCOMPARE(m_scratch.read(shared), "9\n");
        VERIFY_CONTAINS(m_made->read("input/knerex_input/in_0000.txt"), "1.000000");
    }
};

ASSAY_TEST(KneronInputsTest)
#include "inputs_test.moc"

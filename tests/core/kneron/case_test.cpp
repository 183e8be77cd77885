// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/kneron/case/case_report.h"
#include "tests/fixtures/kneron/made_case.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <random>

#include <fmt/format.h>

using namespace assay;
using namespace assay::kneron;
using namespace assay::test;

namespace {

struct Measured : MeasuredCase {
    explicit Measured(const CaseRequest& request, Progress&& progress = Progress())
        : MeasuredCase(orThrow(measureCase(orThrow(openCase(request, progress)), {}, progress)))
    {
    }
    explicit Measured(const MadeCase& made) : Measured(CaseRequest{{made.path()}}) {}

    const FixedPointFigures& sums(std::size_t layer) const { return layers[layer].pooled.sums; }
    std::string remarks() const { return join(remarksOn(*found, layers), "\n"); }

    /// Each layer's name, with its SNR or its state.
    Strings summary() const
    {
        Strings lines;
        for (std::size_t layer = 0; layer < layers.size(); ++layer) {
            const auto snr = sums(layer).snr();
            lines.push_back(found->layers[layer].name() + ' ' +
                            (snr ? formatSnr(snr) : std::string(stateName(layers[layer].pooled.state))));
        }
        return lines;
    }
};

const Strings soundCase{"x inf", "/conv/out 16.3", "y 20.0"};

} // namespace

class KneronCaseTest : public QObject {
    Q_OBJECT

    const Scratch m_scratch;
    std::optional<MadeCase> m_made;

private slots:
    void init()
    {
        fs::remove_all(m_scratch / "cnn");
        m_made.emplace(m_scratch, "cnn/né t");
    }

    void measuresLayersAndChannels()
    {
        const Measured measured(*m_made);
        QCOMPARE(measured.summary(), soundCase);
        QCOMPARE(measured.remarks(), "");
        const FixedPointFigures& conv = measured.sums(1);
        QCOMPARE(*conv.snr(), 10 * std::log10(90105 / 2116.0625));
        QCOMPARE(conv.snrFromCodes(), conv.snr());
        QCOMPARE(conv.maxSteps, 23.0);
        QCOMPARE(*conv.rmsSteps(), std::sqrt((1 + 23.0 * 23) / 4));
        QCOMPARE(conv.atLimit, 1U);
        QCOMPARE(*measured.layers[1].pooled.channels[0].snr(), 10 * std::log10(80.0));
        QVERIFY(measured.layers[2].pooled.channels[1].snr() == INFINITY);
        const FactTexts facts = factTexts(measured.found->layers[1], conv);
        QCOMPARE((Strings{facts.bits, facts.radix, facts.scale, facts.steps, facts.atLimit}),
                 (Strings{"8", "-1 to 1", "1 to 2", "11.51", "1 (25%)"}));
    }

    void anAllZeroReferenceIsTheWorst()
    {
        m_made->writeLayer("layer_output_y", "0 0 0 0", "0 0.25 0 0", "0 1 0 0");
        const Measured measured(*m_made);
        QCOMPARE(measured.summary()[2], "y -inf");
        QCOMPARE(*worstLayer(measured.layers), 2U);
    }

    void poolsSumsAndNotDecibels()
    {
        m_made->addExactInput("in_0001.txt");
        const Measured pooled(*m_made);
        QCOMPARE(*pooled.sums(2).snr(), 10 * std::log10(200.0));
        QCOMPARE(pooled.sums(1).atLimit, 2U);
        const auto comparison = pooled.comparison;
        QCOMPARE(comparison.worstInputOf(comparison.layers[2]), "in_0000.txt");
        QCOMPARE(*comparison.layers[2].figures.snr(), *pooled.sums(2).snr());
        QCOMPARE(Measured({{m_made->path()}, "", "in_0001"}).summary()[2], "y inf");
    }

    void anAllZeroLayerWithoutErrorIsExact()
    {
        m_made->writeLayer("layer_output_y", "0 0 0 0", "0 0 0 0", "0 0 0 0");
        QCOMPARE(Measured(*m_made).summary()[2], "y inf");
    }

    void feedsTheDiagnosis()
    {
        const auto comparison = Measured(*m_made).comparison;
        QCOMPARE(comparison.layers[1].operatorType, "Relu");
        VERIFY_CONTAINS(comparison.diagnosis.headline, "/conv/out");
    }

    void countsTheTestInputOnce()
    {
        m_made->addExactInput("in_0001.txt");
        fs::create_directory_symlink("in_0000.txt", *m_made / "output/results/test_input.txt");
        const Measured measured(*m_made);
        QCOMPARE(measured.found->inputs, (Strings{"in_0000.txt", "in_0001.txt"}));
        VERIFY_CONTAINS(measured.remarks(), "counts once");
    }

    void keepsChipsApart()
    {
        fs::copy(*m_made / MadeCase::fixedRun(), *m_made / MadeCase::fixedRun("in_0000.txt", "mode_520_piano"));
        m_made->write(MadeCase::fixedRun() / "layer_output_y_fl.txt", "6 8 0 0");
        QCOMPARE(Measured(*m_made).found->modes, (Strings{"mode_520_piano", "mode_720_piano"}));
        QCOMPARE(Measured(*m_made).summary(), soundCase);
        QCOMPARE(Measured({{m_made->path()}, "720"}).summary()[2], "y 0.0");
        Progress progress;
        QCOMPARE(scoreCase(m_made->path(), progress).mode, "mode_720_piano");
        VERIFY_FAILS(openCase({{m_made->path()}, "piano"}, progress), "does not name one mode");
    }

    void opensTwoRunsInEitherOrder()
    {
        const fs::path reference = *m_made / MadeCase::floatRun();
        const fs::path fixed = *m_made / MadeCase::fixedRun();
        QVERIFY(looksLikeCase({reference, fixed}) && looksLikeCase({fixed.parent_path()}) &&
                looksLikeCase({m_made->path()}));
        QVERIFY(!looksLikeCase({fixed}) && !looksLikeCase({fixed, *m_made / "input"}));
        QCOMPARE(Measured(CaseRequest{{reference, fixed}}).summary(), soundCase);
        QCOMPARE(Measured(CaseRequest{{fixed, reference}}).summary(), soundCase);
    }

    void decodesCodesWhereValuesAreMissing()
    {
        using namespace std::string_literals;
        for (const char* file : {"layer__conv_out_fl.txt", "layer_output_y_fl.txt", "layer_output_y_fx.txt"}) {
            m_made->remove(MadeCase::fixedRun() / file);
        }
        m_made->write(MadeCase::floatRun() / "layer__conv_out_fl.txt", "-1 -2 300 10");
        m_made->write(MadeCase::fixedRun() / "layer__conv_out_fx.txt", "252 -7 127 5");
        m_made->write(MadeCase::floatRun() / "layer_output_y_fl.txt", "-3 4 0 0");
        m_made->write(MadeCase::fixedRun() / "layer_output_y_fx.bin", "\xf4\xff\x12\0\0\0\0\0"s);
        QCOMPARE(Measured(*m_made).summary(), soundCase);
        m_made->remove("output/radix.json");
        VERIFY_CONTAINS(Measured(*m_made).layers[1].pooled.problem, "cannot be decoded");
    }

    void aWrongCountCostsOneLayer()
    {
        m_made->addExactInput("in_0001.txt");
        m_made->write(MadeCase::fixedRun("in_0001.txt") / "layer__conv_out_fl.txt", "1 2 3");
        const Measured measured(*m_made);
        QCOMPARE(measured.summary(), (Strings{"x inf", "/conv/out unreadable", "y 23.0"}));
        VERIFY_CONTAINS(measured.remarks(),
                        "layer__conv_out_fl.txt: it has 3 values, but the shape [1, 2, 1, 2] has 4");
        QCOMPARE(measured.comparison.count(compare::Status::Unreadable), 1U);
    }

    void aFileCutWithinItsLastNumberIsUnreadable()
    {
        m_made->write(MadeCase::fixedRun() / "layer__conv_out_fl.txt", "1.000000\n2.000000\n3.000000\n4.0");
        VERIFY_CONTAINS(Measured(*m_made).remarks(), "ends within its last number");
    }

    void neverComparesDifferentInputs()
    {
        m_made->addExactInput("in_0001.txt");
        m_made->remove(MadeCase::floatRun("in_0001.txt") / "layer_output_y_fl.txt");
        const Measured partly(*m_made);
        QCOMPARE(partly.summary(), soundCase);
        VERIFY_CONTAINS(partly.remarks(), "Pooled over only those inputs");
        QCOMPARE(breachesOf(*partly.found, partly.layers, {.requireAll = true}),
                 Strings{"y: for in_0001.txt, the float run has no file."});
        m_made->remove(MadeCase::fixedRun() / "layer_output_y_fl.txt");
        m_made->remove(MadeCase::fixedRun() / "layer_output_y_fx.txt");
        QCOMPARE(Measured(*m_made).summary()[2], "y missing");
        QCOMPARE(Measured(*m_made).comparison.layers[2].status, compare::Status::Missing);
    }

    void aRunThatIsMissingBreaksRequireAll()
    {
        m_made->addExactInput("in_0001.txt");
        m_made->remove(MadeCase::fixedRun("in_0001.txt"));
        const Measured measured(*m_made);
        VERIFY_CONTAINS(measured.remarks(), "no run of the other kind");
        VERIFY_CONTAINS(join(breachesOf(*measured.found, measured.layers, {.requireAll = true}), ""), "in_0001.txt");
    }

    void reportsCollidingNames()
    {
        Json shapes = orThrow(parseJson(m_made->read("output/SnrShapeInfo.json")));
        shapes["op2dps"]["conv"].push_back("_conv_out");
        m_made->write("output/SnrShapeInfo.json", shapes.dump());
        const Measured measured(*m_made);
        QCOMPARE(measured.summary(), (Strings{"x inf", "/conv/out unreadable", "_conv_out unreadable", "y 20.0"}));
        VERIFY_CONTAINS(measured.remarks(), R"("/conv/out" and "_conv_out" collide)");
    }

    void worksWithoutRadixOrShapeFile()
    {
        m_made->remove("output/radix.json");
        m_made->write("output/SnrShapeInfo.json", "{");
        const Measured measured(*m_made);
        QCOMPARE(measured.summary(), soundCase);
        QVERIFY(!measured.sums(1).rmsSteps() && measured.found->problems.size() == 1);
        VERIFY_CONTAINS(measured.remarks(), "Without a radix file");
    }

    void anEncryptedBieLeavesTheFiles()
    {
        m_made->remove("output/SnrShapeInfo.json");
        m_made->writeBie({});
        m_made->write("input/né t.origin.bie", "scrambled");
        m_made->write(MadeCase::fixedRun() / "layer_output_y_output_size.csv", "1\n4\n1\n1\n");
        const Measured measured(*m_made);
        QCOMPARE(measured.summary(), (Strings{"_conv_out 16.3", "input_x inf", "output_y 20.0"}));
        QCOMPARE(*measured.found->layers[2].info.shape, (tensors::Shape{1, 1, 1, 4}));
        VERIFY_CONTAINS(measured.remarks(), "encrypted");
        QVERIFY(!measured.found->ordered);
    }

    void noticesAnotherRunsRadixAndNan()
    {
        m_made->writeLayer("layer_output_y", "3 4 0 0", "3 4.5 0 0", "24 36 0 0");
        m_made->writeLayer("layer_input_x", "3 nan 6 8", "3 4 6 8", "3 4 6 8");
        const Measured measured(*m_made);
        VERIFY_CONTAINS(measured.layers[2].pooled.problem, "does not turn 2 codes");
        VERIFY_CONTAINS(measured.layers[0].pooled.problem, "NaN or infinite");
    }

    /// The layer is longer than a block, and its channels lie on the last axis.
    void channelsAgreeWithAPlainSum()
    {
        constexpr int rows = 7000;
        m_made->remove("output/radix.json");
        m_made->write("output/SnrShapeInfo.json", fmt::format(R"({{"ops": ["n"], "dp_info": {{"t":
            {{"node_name": ["n"], "onnx_shape": [1, {}, 3], "hw_c_in_onnx": [2]}}}}}})",
                                                              rows));
        std::mt19937 random(7);
        std::string reference;
        std::string fixed;
        std::vector<double> noise(3);
        for (int i = 0; i < rows * 3; ++i) {
            const unsigned error = random() % (2 + i % 3);
            reference += "5 ";
            fixed += fmt::format("{} ", 5 + error);
            noise[i % 3] += error * error;
        }
        m_made->writeLayer("layer_t", reference, fixed, fixed);
        const Measured measured(*m_made);
        for (int channel = 0; channel < 3; ++channel) {
            QCOMPARE(measured.layers[0].pooled.channels[channel].values.errorEnergy, noise[channel]);
        }
    }

    void stops()
    {
        const Measured measured(*m_made);
        Progress progress;
        progress.cancel();
        QCOMPARE(measureCase(*measured.found, {}, progress).error().kind, Error::Kind::Cancelled);
    }
};

ASSAY_TEST(KneronCaseTest)
#include "case_test.moc"

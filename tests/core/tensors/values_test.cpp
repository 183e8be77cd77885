// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/gather.h"
#include "core/tensors/spool.h"
#include "tests/fixtures/tensors/made_dumps.h"
#include "tests/support/test.h"

#include <hwy/targets.h>

#include <bit>
#include <cmath>
#include <numeric>
#include <random>

using namespace assay;
using namespace assay::tensors;
using namespace assay::test;

namespace {

/// By the definition of IEEE 754.
double valueOfBits(unsigned bits, int exponentBits, int fractionBits)
{
    const int top = (1 << exponentBits) - 1;
    const int exponent = static_cast<int>(bits >> fractionBits) & top;
    const double fraction = std::ldexp(bits % (1U << fractionBits), -fractionBits);
    const double size = exponent == top
                            ? (fraction == 0 ? INFINITY : NAN)
                            : std::ldexp(fraction + (exponent > 0 ? 1 : 0), std::max(exponent, 1) - top / 2);
    return bits >> (exponentBits + fractionBits) != 0 ? -size : size;
}

bool isSameValue(double a, double b)
{
    return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

} // namespace

class ValuesTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void allHalfPatternsWidenExactlyOnEveryTarget()
    {
        // Three more leave a tail on every target.
        std::vector<std::uint16_t> patterns(65536 + 3);
        std::iota(patterns.begin(), patterns.end(), 0x7bff);
        Doubles wide(patterns.size());
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            for (const auto& [type, exponentBits] : {std::pair(ElementType::Float16, 5), {ElementType::BFloat16, 8}}) {
                widen(type, patterns.data(), patterns.size(), wide.data());
                for (std::size_t i = 0; i < patterns.size(); ++i) {
                    QVERIFY2(isSameValue(wide[i], valueOfBits(patterns[i], exponentBits, 15 - exponentBits)),
                             hwy::TargetName(target));
                }
            }
        }
    }

    void allFloat8PatternsWidenExactly()
    {
        for (unsigned bits = 0; bits < 256; ++bits) {
            double value = 0;
            widen(ElementType::Float8E5M2, &bits, 1, &value);
            QVERIFY(isSameValue(value, valueOfBits(bits, 5, 2)));
            widen(ElementType::Float8E4M3, &bits, 1, &value);
            const double topBinade = bits % 8 == 7 ? NAN : (bits < 128 ? 32.0 : -32.0) * (8 + bits % 8);
            QVERIFY(isSameValue(value, bits % 128 >= 120 ? topBinade : valueOfBits(bits, 4, 3)));
        }
    }

    void gatheringEqualsAPlainTransposition()
    {
        std::mt19937 random(1);
        std::vector<Shape> shapes{{3, 301, 311}, {2, 67, 45, 51}};
        for (int i = 0; i < 100; ++i) {
            std::ranges::generate(shapes.emplace_back(1 + random() % 5), [&] { return 1 + random() % 5; });
        }
        for (const Shape& shape : shapes) {
            Axes axes(shape.size());
            std::iota(axes.rbegin(), axes.rend(), 0);
            std::shuffle(axes.begin() + (elementCount(shape) > 9999 ? 1 : 0), axes.end(), random);
            const Floats values = randomFloats(elementCount(shape), 2);
            Progress progress;
            Floats found(values.size());
            gather(memoryBytes(std::span(values)), 4, permuted(shape, axes), permuted(stridesOf(shape), axes), progress)
                ->read(0, found.data(), 4 * found.size());
            QVERIFY2(found == transposedFloats(values, shape, axes), formatShape(shape).c_str());
        }
    }

    void spoolsShareOneBudgetOfMemory()
    {
        auto first = std::make_unique<Spool>(Spool::memoryBudget - 2);
        Spool second;
        second.append("ab", 2);
        QVERIFY(first->memory() != nullptr && second.memory() != nullptr);
        second.append("cd", 2);
        QVERIFY(second.memory() == nullptr);
        QCOMPARE(second.head(9), "abcd");
        first.reset();
        QVERIFY(Spool(Spool::memoryBudget).memory() != nullptr);
        VERIFY_FAILS(guarded([] { Spool(std::uint64_t{1} << 55); }), "TMPDIR");
    }

    void shapesReadAsPeopleTypeThem()
    {
        for (const char* text : {"1,8,24", "1x8x24", "(1, 8, 24)", "[1 8 24]"}) {
            QCOMPARE(*parseShape(text), (Shape{1, 8, 24}));
        }
        VERIFY_FAILS(parseShape("1,eight"), "not a shape");
        VERIFY_FAILS(parseShape("-1,-1"), "Only one");
    }
};

ASSAY_TEST(ValuesTest)
#include "values_test.moc"

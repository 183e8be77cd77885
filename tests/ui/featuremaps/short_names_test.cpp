// SPDX-License-Identifier: GPL-3.0-only
#include "tests/support/test.h"
#include "ui/widgets/short_names.h"
#include "ui/widgets/strings.h"

#include <QFontMetrics>

using namespace assay::ui;

class ShortNamesTest : public QObject {
    Q_OBJECT

    const QFontMetrics m_metrics{QFont()};

    int widthOf(const char* text) const { return m_metrics.horizontalAdvance(qs(text)); }

private slots:
    void whatTellsANameFromItsNeighboursStays()
    {
        QStringList names{qs("input_ids"), qs("model.norm")};
        for (int layer = 0; layer < 13; ++layer) {
            for (const char* part : {"self_attn.q_proj", "self_attn.k_proj", "mlp.up_proj", "mlp.down_proj", "mlp"}) {
                names.append(qs("model.layers.%1.%2").arg(layer).arg(qs(part)));
            }
        }
        const QString name = qs("model.layers.2.mlp.down_proj");
        QCOMPARE(shortenedAmong(name, names, m_metrics, 1000), name);
        QCOMPARE(shortenedAmong(name, names, m_metrics, widthOf("…2.mlp.down_proj")), u"…2.mlp.down_proj");
        for (int width = widthOf("…12…down…"); width < widthOf("model.layers.12.self_attn.q_proj"); width += 7) {
            QSet<QString> shown;
            for (const QString& each : names) {
                const QString text = shortenedAmong(each, names, m_metrics, width);
                QVERIFY(m_metrics.horizontalAdvance(text) <= width + 1);
                shown.insert(text);
            }
            QCOMPARE(shown.size(), names.size());
        }
    }

    void theRoomThatIsLeftIsUsed()
    {
        const QStringList names{qs("p2o.GlobalAveragePool.1"), qs("p2o.GlobalAveragePool.3"), qs("p2o.Add.1")};
        QCOMPARE(shortenedAmong(names[0], names, m_metrics, widthOf("p2o…Pool.1") + 1), u"p2o…Pool.1");
    }

    void anEndingThatAllShareGoes()
    {
        const QStringList names{qs("/layer2/layer2.0/conv1/Conv_output_0"), qs("/layer2/layer2.0/conv2/Conv_output_0"),
                                qs("/layer2/layer2.1/conv1/Conv_output_0"), qs("/layer1/layer1.0/relu/Relu_output_0")};
        QCOMPARE(shortenedAmong(names[0], names, m_metrics, widthOf("/layer2/layer2.0/conv1…")),
                 u"/layer2/layer2.0/conv1…");
    }

    void aNameWithoutPartsIsCutInTheMiddle()
    {
        QVERIFY(shortenedAmong(QString(80, u'x'), {}, m_metrics, 90).contains(u"x…x"));
        QVERIFY(shortenedAmong(QString(80, u'-'), {}, m_metrics, 90).contains(u"-…-"));
        QCOMPARE(shortenedAmong({}, {qs("a")}, m_metrics, -5), QString());
    }

    void noNumberIsCut()
    {
        QCOMPARE(shortenedByWords(qs("Cosine 0.998877 dB"), m_metrics, widthOf("Cosine 0.998…")), u"Cosine…");
        QCOMPARE(shortenedByWords(qs("Cosine 0.9 otherwise"), m_metrics, widthOf("Cosine 0.9 oth…")), u"Cosine 0.9 …");
    }
};

ASSAY_TEST(ShortNamesTest)
#include "short_names_test.moc"

// SPDX-License-Identifier: GPL-3.0-only
#include "tests/support/test.h"
#include "ui/widgets/strings.h"

#include <QProcess>

using assay::ui::qs;

class LaunchTest : public QObject {
    Q_OBJECT

private slots:
    void answersWithoutADisplay_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("platform");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("words");
        QTest::newRow("no display") << "" << "" << 2 << "there is no display.\nassay-cli does the same work";
        QTest::newRow("no plugin") << "" << "absent" << 2 << "assay-cli does the same work";
        QTest::newRow("help") << "--help" << "" << 0 << "Usage: assay";
        QTest::newRow("one dump") << "-r a.npz" << "" << 2 << "needs both";
        QTest::newRow("unknown flag") << "--frobnicate" << "" << 2 << "See assay --help";
        QTest::newRow("unknown theme") << "--theme pink" << "" << 2 << "light or dark";
        QTest::newRow("unknown workspace") << "--workspace x" << "offscreen" << 2 << "there is no workspace \"x\"";
    }

    void answersWithoutADisplay()
    {
        QFETCH(QString, arguments);
        QFETCH(QString, platform);
        QFETCH(int, status);
        QFETCH(QString, words);
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.remove(qs("DISPLAY"));
        environment.remove(qs("WAYLAND_DISPLAY"));
        environment.insert(qs("QT_QPA_PLATFORM"), platform);
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(qs(ASSAY_WINDOW_PROGRAM), QProcess::splitCommand(arguments));
        QVERIFY(process.waitForFinished(60'000));
        QCOMPARE(process.exitStatus(), QProcess::NormalExit);
        QCOMPARE(process.exitCode(), status);
        VERIFY_CONTAINS(process.readAll().toStdString(), words.toStdString());
    }
};

ASSAY_TEST(LaunchTest)
#include "launch_test.moc"

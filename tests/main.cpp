// SPDX-License-Identifier: GPL-3.0-only
#include "tests/support/test.h"

#include <QTemporaryDir>

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using Application = QApplication;
#else
#include <QCoreApplication>
using Application = QCoreApplication;
#endif

/// Usage: PROGRAM [CLASS [Qt Test's arguments]]
int main(int argc, char** argv)
{
    // Tests need no display, leave the user's settings alone, and draw the same cases in every run.
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toLocal8Bit());
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("ASSAY_TEST_PLATFORM", QStringLiteral("offscreen")).toLocal8Bit());
    if (!qEnvironmentVariableIsSet("RC_PARAMS")) {
        qputenv("RC_PARAMS", "seed=20261225");
    }
    const Application application(argc, argv);
    return assay::test::runRegistered(Application::arguments());
}

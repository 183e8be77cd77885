// SPDX-License-Identifier: GPL-3.0-only
#include "tests/support/run_cli.h"

#include <QCoreApplication>
#include <QProcess>

#include <nlohmann/json.hpp>

namespace assay::test {

Json CliRun::json() const
{
    return orThrow(parseJson(out));
}

CliRun runCli(const std::vector<std::string>& arguments)
{
    QStringList list;
    for (const std::string& argument : arguments) {
        list << QString::fromStdString(argument);
    }
    QProcess process;
    process.start(QCoreApplication::applicationDirPath() + QStringLiteral("/../bin/assay-cli"), list);
    const bool exited = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

} // namespace assay::test

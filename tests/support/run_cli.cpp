// SPDX-License-Identifier: GPL-3.0-only
#include "tests/support/run_cli.h"

#include <QCoreApplication>
#include <QProcess>

#include <nlohmann/json.hpp>
#include <sys/resource.h>

namespace assay::test {

Json CliRun::json() const
{
    return orThrow(parseJson(out));
}

CliRun runCli(const std::vector<std::string>& arguments, [[maybe_unused]] std::uint64_t memoryCap)
{
    QStringList list;
    for (const std::string& argument : arguments) {
        list << QString::fromStdString(argument);
    }
    QProcess process;
#ifndef __SANITIZE_ADDRESS__
    if (memoryCap > 0) {
        process.setChildProcessModifier([limit = rlimit{memoryCap, memoryCap}] { ::setrlimit(RLIMIT_DATA, &limit); });
    }
#endif
    process.start(QCoreApplication::applicationDirPath() + QStringLiteral("/../bin/assay-cli"), list);
    const bool exited = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

} // namespace assay::test

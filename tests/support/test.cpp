// SPDX-License-Identifier: GPL-3.0-only
#include "tests/support/test.h"

#include "core/base/text.h"

#include <map>

namespace assay::test {
namespace {

std::map<QString, std::unique_ptr<QObject> (*)()>& testClasses()
{
    static std::map<QString, std::unique_ptr<QObject> (*)()> classes;
    return classes;
}

} // namespace

bool registerClass(const char* name, std::unique_ptr<QObject> (*create)())
{
    return testClasses().emplace(QString::fromLatin1(name), create).second;
}

int runRegistered(QStringList arguments)
{
    const QString only = arguments.size() > 1 && !arguments[1].startsWith(u'-') ? arguments.takeAt(1) : QString();
    // After an uncaught exception, the crash handler of Qt 6.4 starts a debugger over and over.
    arguments.append(QStringLiteral("-nocrashhandler"));
    int ran = 0;
    int failed = 0;
    for (const auto& [name, create] : testClasses()) {
        if (only.isEmpty() || only == name) {
            failed += QTest::qExec(create().get(), arguments);
            ++ran;
        }
    }
    if (ran == 0) {
        qWarning("No test class matches.");
    }
    return ran > 0 && failed == 0 ? 0 : 1;
}

} // namespace assay::test

template <>
char* QTest::toString(const std::string& text)
{
    return qstrdup(text.c_str());
}

template <>
char* QTest::toString(const std::vector<std::string>& texts)
{
    return toString("[" + assay::join(texts, ", ") + "]");
}

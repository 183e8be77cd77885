// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/result.h"

#include <QObject>
#include <QStringList>
#include <QTest>

#include <memory>
#include <string>
#include <vector>

/// A test file holds one Qt Test class, and ends with ASSAY_TEST(ItsName) and the include of its .moc file.
/// All classes of a folder run in one program.
#define ASSAY_TEST(Class)                                                                                              \
    [[maybe_unused]] static const bool registered##Class =                                                             \
        assay::test::registerClass(#Class, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });

/// Fails with the error's message unless the Result holds a value.
#define VERIFY_OK(result)                                                                                              \
    do {                                                                                                               \
        const auto& checked = (result);                                                                                \
        QVERIFY2(checked.has_value(), assay::test::messageOf(checked).c_str());                                        \
    } while (false)

/// Fails, showing the text, unless it holds `part`.
#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const std::string whole = std::string(std::string_view(text));                                                 \
        QVERIFY2(whole.find(part) != std::string::npos, ("found: " + whole).c_str());                                  \
    } while (false)

/// Fails unless the Result holds an error whose message has `part`.
#define VERIFY_FAILS(result, part) VERIFY_CONTAINS(assay::test::messageOf(result), part)

namespace assay::test {

using Strings = std::vector<std::string>;

template <typename T>
std::string messageOf(const Result<T>& result)
{
    return result ? std::string() : result.error().message();
}

bool registerClass(const char* name, std::unique_ptr<QObject> (*create)());
int runRegistered(QStringList arguments);

} // namespace assay::test

namespace QTest {

template <>
char* toString(const std::string& text);
template <>
char* toString(const std::vector<std::string>& texts);

} // namespace QTest

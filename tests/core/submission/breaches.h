// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/layout.h"
#include "tests/fixtures/submission/submissions.h"

#include <nlohmann/json.hpp>

/// The rows of RulesTest, and the edits that they are made of.
namespace assay::test {

using B = SubmissionBuilder;

/// One way to break a sound submission, and the only rule that must notice.
struct Breach {
    std::string rule;
    const char* what;
    int invalid; ///< How many results it costs, where it is an error.
    std::function<void(B&)> apply;
    /// For v5.1 and v6.0 in turn: E for an error, W for a warning, - for nothing, and a space if it does not apply.
    std::string_view outcome = "EE";
};

inline const std::string offline = resnet + "/Offline";
inline const std::string server = llama + "/Server";
inline const std::string boxFile = submission::descriptionPath(box);

inline std::function<void(B&)> logValue(const std::string& log, const char* key, const Json& value,
                                        bool isError = false)
{
    return [=](B& b) { b.setLogValue(log, key, value, isError); };
}

inline std::function<void(B&)> systemField(const std::string& pointer, const Json& value)
{
    return [=](B& b) { b.setJson(boxFile, pointer, value); };
}

inline std::function<void(B&)> inTests(const std::string& result,
                                       const std::function<void(B&, const std::string&)>& edit)
{
    return [=](B& b) { edit(b, b.testsOf(result)); };
}

inline std::string measurementOf(const B& b)
{
    return b.settingsOf(offline) + (b.round().checker.knowsMergedNames ? "/measurements.json" : "/box.json");
}

inline void differInTest01(B& b, const std::string& repeated)
{
    const std::string test = b.testsOf(offline) + "/TEST01";
    b.write(test + "/verify_accuracy.txt", "TEST FAIL\n");
    b.write(test + "/accuracy/baseline_accuracy.txt", "accuracy=76.0%\n");
    b.write(test + "/accuracy/compliance_accuracy.txt", repeated);
}

/// What MLCommons' checker refuses or stops at, although no rule of the benchmark speaks of it.
std::vector<Breach> checkerBreaches();
std::vector<Breach> reviewBreaches();

} // namespace assay::test

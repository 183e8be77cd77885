// SPDX-License-Identifier: GPL-3.0-only
#include "core/example/example_submission.h"

#include "core/base/resource.h"
#include "core/example/submission_builder.h"

#include <nlohmann/json.hpp>

namespace assay::example {

Result<> writeSubmission(const fs::path& folder)
{
    return guarded([&] {
        const Json recipe = orThrow(parseJson(resource("example/submission.json")));
        SubmissionBuilder builder(recipe["round"].get<std::string>());
        builder.write("README.md",
                      "This submission is made up, to show what Assay does. Nothing in it was measured.\n");
        for (const auto& [path, type] : recipe["systems"].items()) {
            builder.addSystem(path, type.get<std::string>());
        }
        for (const auto& [path, result] : recipe["results"].items()) {
            builder.addResult(path, result.value("power", false), result["speed"].get<double>());
            const Json changes = result.value("log", Json::object());
            for (const auto& [key, value] : changes.items()) {
                builder.setLogValue(path + "/performance/run_1/mlperf_log_detail.txt", key, value);
            }
            if (result.contains("without")) {
                builder.remove(submission::joinPath(builder.testsOf(path), result["without"].get<std::string>()));
            }
        }
        return builder.writeTo(folder);
    });
}

} // namespace assay::example

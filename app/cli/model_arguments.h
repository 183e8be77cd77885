// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "app/cli/command.h"
#include "core/runtime/inputs.h"

/// What the commands that run models share. Functions throw a Failure.
namespace assay::cli {

struct ModelArguments {
    std::vector<std::string> inputs;
    std::optional<std::int64_t> seed;
    std::vector<std::string> sizes;
    std::string runtime;
    std::optional<std::int64_t> timeout;
};

/// Declares --runtime and --timeout.
void declareRuntimeOptions(Command& command, ModelArguments& arguments);
/// Declares those, --input, --random-input and --size.
void declareModelOptions(Command& command, ModelArguments& arguments);

runtime::InputChoice inputChoiceOf(const ModelArguments& arguments);
runtime::Settings runtimeSettingsOf(const ModelArguments& arguments);

} // namespace assay::cli

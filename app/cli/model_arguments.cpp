// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/model_arguments.h"

namespace assay::cli {

void declareRuntimeOptions(Command& command, ModelArguments& arguments)
{
    command.option("--runtime", arguments.runtime, "Your own libonnxruntime.so, to run models in").valueName("LIBRARY");
    command
        .option("--timeout", arguments.timeout,
                fmt::format("Give up on a model that takes longer over one step (default {})",
                            runtime::Settings().patience.count()))
        .valueName("SECONDS");
}

void declareModelOptions(Command& command, ModelArguments& arguments)
{
    const Option files =
        command.listOption("--input", arguments.inputs, "Dumps that hold the model's inputs by name").valueName("DUMP");
    command.option("--random-input", arguments.seed, "Run the model on random inputs")
        .valueName("SEED")
        .excludes(files);
    command.option("--size", arguments.sizes, "For random inputs: an open dimension, or a whole input's shape")
        .valueName("NAME=N")
        .excludes(files);
    declareRuntimeOptions(command, arguments);
}

runtime::InputChoice inputChoiceOf(const ModelArguments& arguments)
{
    return {
        .files = {arguments.inputs.begin(), arguments.inputs.end()}, .seed = arguments.seed, .sizes = arguments.sizes};
}

runtime::Settings runtimeSettingsOf(const ModelArguments& arguments)
{
    constexpr std::int64_t year = 365LL * 24 * 3600;
    runtime::Settings settings{arguments.runtime};
    if (arguments.timeout) {
        if (*arguments.timeout < 1) {
            throwFailure("--timeout takes 1 second or more.");
        }
        settings.patience = std::chrono::seconds(std::min(*arguments.timeout, year));
    }
    return settings;
}

} // namespace assay::cli

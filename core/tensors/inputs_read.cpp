// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/inputs_read.h"

#include "core/base/text.h"
#include "core/tensors/formats/format.h"
#include "core/tensors/open_file.h"

#include <algorithm>

namespace assay::tensors {

bool isDumpFile(const fs::path& path)
{
    const auto recognised = guarded([&] {
        Progress progress;
        const OpenOptions options;
        const Input input(fileBytes(path), options, progress);
        return std::ranges::any_of(knownFormats, [&](const Format* format) { return format->recognises(input); }) ||
               (hasKnownEnding(path) && !contains(textFormat.endings, lowerCase(path.extension().string())));
    });
    return recognised.value_or(false);
}

} // namespace assay::tensors

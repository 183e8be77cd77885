// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/inputs_read.h"

#include "core/base/report_target.h"
#include "core/base/text.h"

#include <algorithm>

namespace assay::kneron {

bool isReadWith(const fs::path& folder, const fs::path& file)
{
    constexpr std::string_view endings[] = {
        "_fl.txt", "_fx.txt",    "_output_size.csv", "_status.csv",     ".info",
        ".log",    "radix.json", ".onnx.json",       "shape_info.json", "snrshapeinfo.json"};
    const std::string name = lowerCase(file.filename().string());
    // A suite's status table may lie beside it.
    return (liesIn(file, folder) || (file.parent_path() == folder.parent_path() && name.ends_with("_status.csv"))) &&
           std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); });
}

} // namespace assay::kneron

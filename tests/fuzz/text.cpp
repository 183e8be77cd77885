// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/csv.h"
#include "core/base/encoding.h"
#include "core/submission/fix/text_repairs.h"
#include "core/submission/logs/yaml.h"

#include <nlohmann/json.hpp>

#include <cstdlib>

// Any bytes decode to UTF-8, and may be refused as CSV, YAML or JSON. Setting a member of a JSON object in its text
// changes that member alone.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace assay;
    const std::string text = decodeText({reinterpret_cast<const char*>(data), size}).text;
    const auto isInternal = [](const auto& result) { return !result && result.error().kind == Error::Kind::Internal; };
    Result<Json> json = parseJsonWithUniqueKeys(text);
    if (!isUtf8(text) || isInternal(parseCsv(text)) || isInternal(submission::parseYaml(text)) || isInternal(json)) {
        std::abort();
    }
    if (json && json->is_object()) {
        const std::string key = json->empty() || size % 2 == 0 ? "added" : json->begin().key();
        (*json)[key] = "new";
        const Result<Json> edited = parseJson(submission::withJsonString(text, key, "new"));
        if (!edited || edited->dump() != json->dump()) {
            std::abort();
        }
    }
    return 0;
}

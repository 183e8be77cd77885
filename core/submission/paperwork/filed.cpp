// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/paperwork/filed.h"

#include "core/base/text.h"
#include "core/submission/checks/inspector.h"
#include "core/submission/fix/text_repairs.h"
#include "core/submission/paperwork/fields.h"

#include <nlohmann/json.hpp>

namespace assay::submission {

FiledFields::FiledFields(const Entry& file, FileCache& cache)
{
    if (!file.isFile() || trimmed(orThrow(cache.text(file.content()), file.path())->text).empty()) {
        return;
    }
    const auto document = cache.json(file.content());
    if (!document || !(*document)->json->is_object()) {
        Error error = document ? Error{"it holds no named fields"} : document.error();
        error.advice = "Correct it in an editor, or remove it to start afresh.";
        throw Failure(error.in(file.path()));
    }
    m_document = *document;
}

std::vector<std::string> FiledFields::keys() const
{
    std::vector<std::string> found;
    if (m_document) {
        for (const auto& item : m_document->json->items()) {
            found.push_back(item.key());
        }
    }
    return found;
}

std::optional<std::string> FiledFields::keyOf(std::string_view name) const
{
    return m_document ? keyInAnyCase(*m_document->json, name) : std::nullopt;
}

std::string FiledFields::textOf(const std::string& key) const
{
    const Json& value = m_document->json->at(key);
    return value.is_null() ? "" : valueAsText(value);
}

std::string FiledFields::text() const
{
    return m_document ? m_document->source.text : "";
}

bool FiledFields::isPlainUtf8() const
{
    return !m_document || m_document->source.encoding == Encoding::Utf8;
}

std::string FiledFields::textWith(const std::vector<FormField>& fields, const FormFaults& retyped) const
{
    std::string json = m_document ? text() : skeletonOf(fields);
    for (const FormField& field : fields) {
        const auto key = keyOf(field.name);
        if (key && *key != field.name) {
            json = withJsonKey(std::move(json), *key, field.name);
        }
        if (!key || (field.edited && field.value != textOf(*key))) {
            json = withJsonString(std::move(json), field.name, trimmed(field.value));
        } else if (retyped.contains(field.name) && !m_document->json->at(*key).is_string()) {
            json = withJsonString(std::move(json), field.name, textOf(*key));
        }
    }
    return json;
}

} // namespace assay::submission

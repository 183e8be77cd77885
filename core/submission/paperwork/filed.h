// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/logs/file_cache.h"
#include "core/submission/paperwork/form.h"
#include "core/submission/tree/entry.h"

namespace assay::submission {

/// The fields of a description or a measurement file as it stands. A file that is absent or blank has none.
class FiledFields {
public:
    /// Throws if the file holds anything but a JSON object.
    FiledFields(const Entry& file, FileCache& cache);

    std::vector<std::string> keys() const;
    /// How the file spells a name, if it has it in any letter case.
    std::optional<std::string> keyOf(std::string_view name) const;
    /// A string without its quotes, nothing for null, and anything else as JSON.
    std::string textOf(const std::string& key) const;
    /// Decoded.
    std::string text() const;
    bool isPlainUtf8() const;

    /// The text of the file with these fields. A value whose text stays also keeps its type, unless `retyped` names it.
    std::string textWith(const std::vector<FormField>& fields, const FormFaults& retyped) const;

private:
    std::shared_ptr<const Document> m_document;
};

} // namespace assay::submission

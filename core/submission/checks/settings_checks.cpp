// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/checks/folder_checks.h"
#include "core/submission/checks/result_checks.h"
#include "core/submission/checks/review_checks.h"

#include <nlohmann/json.hpp>

namespace assay::submission {
namespace {

void requireContent(const Inspector& inspector, const Entry& file)
{
    if (file.isFile() && file.size() == 0 && !inspector.options.skipEmptyFiles) {
        inspector.raise(rules::fileMissing,
                        {.file = file.path(),
                         .message = fmt::format("{} is empty.", file.name()),
                         .advice = "Put in it the settings or the steps that reproduce this result."});
    }
}

void checkMeasurementFields(const Inspector& inspector, const Entry& file, const Document& document, bool hasPower)
{
    for (const std::string& name : inspector.round.measurementFields) {
        const auto field = document.json->find(name);
        const bool absent = field == document.json->end();
        if (absent || (isEmptyValue(*field) && !inspector.options.skipEmptyFields)) {
            inspector.raise(rules::measurementField,
                            {.file = file.path(),
                             .line = lineOfKey(document.source.text, name),
                             .message = absent ? fmt::format("{} lacks {}.", file.name(), name)
                                               : fmt::format("{} is empty in {}.", name, file.name()),
                             .found = absent ? "" : field->dump(),
                             .required = "a value",
                             .field = name});
        }
    }
    const std::string types = "weight_data_types";
    if (const Json value = document.json->value(types, Json(""));
        hasPower && inspector.round.checker.needsTextFields && !value.is_string() && !isEmptyValue(value)) {
        inspector.raise(
            rules::measurementField,
            {.file = file.path(),
             .line = lineOfKey(document.source.text, types),
             .message = fmt::format("{} is not text, which MLCommons' checker needs of a result with power.", types),
             .found = valueAsText(value),
             .required = "a string in quotes",
             .field = types});
    }
}

/// Of several files that are named after the system, MLCommons' checker reads whichever the disk lists first.
void checkRivalFiles(const Inspector& inspector, const ResultSubject& result, const Entry& chosen)
{
    for (const Entry& file : result.places.settings.files()) {
        if (file.path() != chosen.path() && file.name().starts_with(result.record.system) &&
            file.name().ends_with(".json")) {
            if (const auto document = inspector.json(file)) {
                checkMeasurementFields(inspector, file, *document, result.hasPower());
            }
        }
    }
}

} // namespace

void checkSettings(const Inspector& inspector, ResultSubject& result)
{
    const Entry& folder = result.places.settings;
    if (result.record.endpoints) {
        requireFiles(inspector, rules::fileMissing, folder, {"README.md"});
    } else {
        requireFiles(inspector, rules::fileMissing, folder, {"README.md", "user.conf"});
        requireContent(inspector, folder / "user.conf");
    }
    requireContent(inspector, folder / "README.md");

    const bool mergedNames = usesMergedNames(inspector.round, result.record.layout);
    const Entry file = measurementFile(folder, mergedNames);
    if (!file.isFile()) {
        const Entry other = measurementFile(folder, !mergedNames);
        inspector.raise(rules::measurementFile,
                        {.file = other.isFile() ? other.path() : file.path(),
                         .message = other.isFile() ? fmt::format("The measurement file must be called {} in {}.",
                                                                 file.name(), inspector.round.name)
                                                   : fmt::format("There is no measurement file {}.", file.name()),
                         .found = other.isFile() ? std::string(other.name()) : "",
                         .required = std::string(file.name()),
                         .advice = other.isFile() ? "Rename it." : ""});
    } else if (const auto document = inspector.json(file)) {
        checkMeasurementFields(inspector, file, *document, result.hasPower());
        reviewMeasurementFile(inspector, file, *document);
        result.record.weightDataTypes = valueAsText(document->json->value("weight_data_types", Json("")));
    }
    if (!mergedNames) {
        checkRivalFiles(inspector, result, file);
    }
}

} // namespace assay::submission

// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/paperwork/form.h"

#include "core/base/text.h"
#include "core/submission/checks/checker.h"
#include "core/submission/paperwork/fields.h"
#include "core/submission/paperwork/filed.h"

#include <nlohmann/json.hpp>

namespace assay::submission {

namespace {

/// A larger document is for an editor.
constexpr std::uint64_t largestFormDocument = 256 << 10;

void addDocument(Form& form, const Entry& file, FileCache& cache, std::string explanation)
{
    const auto text =
        file.isFile() && file.size() <= largestFormDocument ? cache.text(file.content()).value_or(nullptr) : nullptr;
    if (text || !file.tree().find(file.path())) {
        const std::string opened = text ? text->text : "";
        form.documents.push_back({file.path(), opened, std::move(explanation), opened});
    }
}

void addCodeDocument(Form& form, const Entry& code, FileCache& cache)
{
    if (!code.exists()) {
        addDocument(
            form, code / "README.md", cache,
            "The code that ran the benchmarks belongs in this folder. Say here what it is and how to build it.");
    }
}

void addSystemDocuments(Form& form, const Submission& submission, const Entry& submitter, Layout layout)
{
    if (!isWithin(form.subject, "open")) {
        const Entry beside = submitter / "calibration.md";
        addDocument(form, beside.exists() ? beside : submitter / "documentation/calibration.md", *submission.cache,
                    "How the models were calibrated and quantised. All your systems share this file.");
    }
    if (!usesCodePerModel(*submission.round, layout)) {
        addCodeDocument(form, submitter / (usesMergedNames(*submission.round, layout) ? "src" : "code"),
                        *submission.cache);
    }
}

void addResultDocuments(Form& form, const Submission& submission, const Entry& result, Layout layout)
{
    const Entry settings = placesOf(result, layout).settings;
    addDocument(form, settings / "README.md", *submission.cache, "The steps that reproduce this result.");
    if (!isEndpointsResult(result)) {
        addDocument(form, settings / "user.conf", *submission.cache,
                    "The LoadGen settings that the run was given, such as its target_qps.");
    }
    if (usesCodePerModel(*submission.round, layout)) {
        addCodeDocument(form, codeOfModel(result.parent(), *submission.cache), *submission.cache);
    }
}

void takeValues(Form& form, const FiledFields& filed)
{
    std::set<std::string> taken;
    for (FormField& field : form.fields) {
        if (const auto key = filed.keyOf(field.name)) {
            field.value = filed.textOf(*key);
            taken.insert(*key);
        }
    }
    for (const std::string& key : filed.keys()) {
        if (!taken.contains(key)) {
            form.otherFields.push_back(key);
        }
    }
}

Form readForm(const Submission& submission, const std::string& subject)
{
    const Entry root(submission.tree);
    const Entry folder = root / subject;
    if (!submission.round || !folder.isFolder()) {
        throwFailure("The submission has no results in {}.", subject);
    }
    const Round& round = *submission.round;
    const Entry submitter = root / leadingNames(subject, 2);
    const Layout layout = layoutOf(submitter, round);
    Form form{subject};
    const Entry file = formFileOf(submission, subject);
    form.file = file.path();
    const FiledFields filed(file, *submission.cache);
    if (form.describesSystem()) {
        const auto networked = filed.keyOf("is_network");
        form.fields = systemFields(round, subject,
                                   isWithin(subject, "network") || (networked && !filed.textOf(*networked).empty()));
        addSystemDocuments(form, submission, submitter, layout);
    } else {
        form.fields = measurementFields(round);
        addResultDocuments(form, submission, folder, layout);
    }
    takeValues(form, filed);
    std::ranges::stable_partition(form.fields, &FormField::required);
    return form;
}

} // namespace

bool Form::describesSystem() const
{
    return leadingNames(subject, 4) == subject;
}

bool Form::isEdited() const
{
    return std::ranges::any_of(fields, &FormField::edited) ||
           std::ranges::any_of(documents, [](const FormDocument& each) { return each.text != each.opened; });
}

FormField* Form::field(std::string_view name)
{
    const auto found =
        std::ranges::find_if(fields, [&](const FormField& field) { return equalsIgnoringCase(field.name, name); });
    return found == fields.end() ? nullptr : &*found;
}

Result<> Form::set(std::string_view name, std::string value)
{
    FormField* found = field(name);
    if (found == nullptr) {
        std::vector<std::string> known;
        std::ranges::transform(fields, std::back_inserter(known), &FormField::name);
        return fail("{} has no field {}. The nearest is {}.", lastName(file), name, nearestName(name, known));
    }
    found->value = std::move(value);
    found->edited = true;
    return {};
}

Entry formFileOf(const Submission& submission, const std::string& subject)
{
    const Entry root(submission.tree);
    if (Form{subject}.describesSystem()) {
        return root / descriptionPath(subject);
    }
    const Layout layout = layoutOf(root / leadingNames(subject, 2), *submission.round);
    return measurementFile(placesOf(root / subject, layout).settings, usesMergedNames(*submission.round, layout));
}

Result<Form> openForm(const Submission& submission, const std::string& subject)
{
    return guarded([&] { return readForm(submission, subject); });
}

std::size_t copyFields(Form& form, const Form& source)
{
    std::size_t changed = 0;
    for (const FormField& theirs : source.fields) {
        FormField* ours = form.field(theirs.name);
        if (ours != nullptr && !isIdentityField(theirs.name) && !theirs.value.empty()) {
            changed += ours->value != theirs.value ? 1 : 0;
            ours->value = theirs.value;
            ours->edited = true;
        }
    }
    return changed;
}

} // namespace assay::submission

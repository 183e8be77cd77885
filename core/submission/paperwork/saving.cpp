// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/fix/joining.h"
#include "core/submission/paperwork/filed.h"

namespace assay::submission {

namespace {

FormFaults faultsIn(const Submission& submission, const Form& form, std::string text, Progress& progress)
{
    Edit edit(submission.tree);
    edit.write(form.file, Content::inMemory(std::move(text)));
    FormFaults faults;
    const auto report =
        submission.checker->submitter(edit.tree(), std::string(leadingNames(form.subject, 2)), progress);
    forEachFinding(*report, [&](const Finding& finding) {
        if (finding.file == form.file && !finding.field.empty()) {
            if (const auto [known, isNew] = faults.try_emplace(finding.field, finding); !isNew && finding.isError()) {
                known->second = finding;
            }
        }
    });
    return faults;
}

/// MLCommons' checker takes the number 0 for an empty field and wants some fields as text, so a number that is at fault
/// is put in quotes.
std::string textToSave(const Submission& submission, const Form& form, const FiledFields& filed, Progress& progress)
{
    return filed.textWith(form.fields, faultsIn(submission, form, filed.textWith(form.fields, {}), progress));
}

void proposeWriting(Workbench& bench, const std::string& path, std::string before, std::string after)
{
    Edit edit(bench.tree());
    edit.write(path, Content::inMemory(std::move(after)), std::move(before));
    if (!edit.obstacle().empty()) {
        throwFailure("{} Nothing was saved.", edit.obstacle());
    }
    bench.propose({{.kind = "write-paperwork",
                    .path = path,
                    .title = fmt::format("{} {}", bench.at(path).exists() ? "Update" : "Write", lastName(path)),
                    .reason = "You filled it in."},
                   std::move(edit)});
}

void saveForm(Workbench& bench, const Form& form)
{
    const Submission& submission = bench.context().submission;
    const FiledFields filed(bench.at(form.file), *submission.cache);
    if (std::string text = textToSave(submission, form, filed, bench.context().progress);
        text != filed.text() || !filed.isPlainUtf8()) {
        proposeWriting(bench, form.file, filed.text(), std::move(text));
    }
    for (const FormDocument& document : form.documents) {
        const bool blank = trimmed(document.text).empty();
        if (document.text != document.opened && (!blank || bench.at(document.path).exists())) {
            if (const Entry now = bench.at(document.path);
                now.isFile() && orThrow(submission.cache->text(now.content()), now.path())->text != document.opened) {
                throwFailure("{} has changed since the form was opened, so nothing was saved.", document.path);
            }
            const std::string_view lineEnd = document.text.ends_with('\n') ? "" : "\n";
            proposeWriting(bench, document.path, document.opened,
                           blank ? "" : fmt::format("{}{}", document.text, lineEnd));
        }
    }
}

void saveToOtherScenario(Workbench& bench, const Form& form, const std::string& result)
{
    Form other = orThrow(openForm(bench.context().submission, result));
    for (const FormField& field : form.fields) {
        if (form.reach == Form::Reach::All ? !trimmed(field.value).empty() : field.edited) {
            orThrow(other.set(field.name, field.value));
        }
    }
    for (FormDocument& document : other.documents) {
        const std::string twin = joinPath(parentPath(form.file), lastName(document.path));
        const auto ours = std::ranges::find(form.documents, twin, &FormDocument::path);
        if (form.reach == Form::Reach::All && ours != form.documents.end() &&
            parentPath(document.path) == parentPath(other.file) && trimmed(document.text).empty()) {
            document.text = ours->text;
        }
    }
    saveForm(bench, other);
}

} // namespace

Result<FormFaults> checkForm(const Submission& submission, const Form& form, Progress& progress)
{
    return guarded([&] {
        const FiledFields filed(Entry(submission.tree) / form.file, *submission.cache);
        return faultsIn(submission, form, textToSave(submission, form, filed, progress), progress);
    });
}

Result<Plan> planForm(const Submission& submission, const Form& form, Progress& progress, const FixOptions& options)
{
    return guarded([&] {
        const std::string submitter(lastName(leadingNames(form.subject, 2)));
        return planWith(submission, options, submitter, progress, [&](Workbench& bench) {
            saveForm(bench, form);
            if (form.reach == Form::Reach::One || form.describesSystem()) {
                return;
            }
            for (const Entry& result : (Entry(submission.tree) / parentPath(form.subject)).folders()) {
                if (result.path() != form.subject && scenarioNamed(result.name())) {
                    saveToOtherScenario(bench, form, result.path());
                }
            }
        });
    });
}

} // namespace assay::submission

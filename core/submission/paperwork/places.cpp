// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/checker.h"
#include "core/submission/paperwork/form.h"

namespace assay::submission {

namespace {

/// The one of `folders` with this name. `what` is such as "system".
Entry onlyFolderNamed(const std::vector<Entry>& folders, const std::string& name, std::string_view what)
{
    std::vector<std::string> known;
    std::vector<std::string> matches;
    for (const Entry& folder : folders) {
        known.emplace_back(folder.name());
        matches.insert(matches.end(), folder.name() == name ? 1 : 0, folder.path());
    }
    if (matches.size() > 1) {
        throwFailure("There are several: {}. Name the division or the submitter.", join(matches, ", "));
    }
    if (matches.empty()) {
        throwFailure("There is no {} {} with results.{}", what, name,
                     known.empty() ? "" : fmt::format(" The nearest name is {}.", nearestName(name, known)));
    }
    return Entry(folders.front().tree()) / matches.front();
}

std::string subjectNamed(const Submission& submission, const FormName& name)
{
    std::vector<Entry> systems;
    for (const Entry& submitter : submittersOf(submission.tree, submission.scope)) {
        if (name.division.empty() || isWithin(submitter.path(), name.division)) {
            std::ranges::move((submitter / "results").folders(), std::back_inserter(systems));
        }
    }
    const Entry system = onlyFolderNamed(systems, name.system, "system");
    if (name.model.empty() && !name.scenario.empty()) {
        throwFailure("Name the model that {} is a scenario of.", name.scenario);
    }
    if (name.model.empty()) {
        return system.path();
    }
    const std::vector<Entry> results = onlyFolderNamed(system.folders(), name.model, "model").folders();
    const auto found = std::ranges::find_if(results, [&](const Entry& result) {
        return name.scenario.empty() ? scenarioNamed(result.name()).has_value()
                                     : equalsIgnoringCase(result.name(), name.scenario);
    });
    if (found == results.end()) {
        throwFailure("{} has no result{}.", name.model, name.scenario.empty() ? "" : " for " + name.scenario);
    }
    return found->path();
}

} // namespace

Result<Form> findForm(const Submission& submission, const FormName& name)
{
    return guarded([&] {
        Form form = orThrow(openForm(submission, subjectNamed(submission, name)));
        form.reach = name.scenario.empty() ? Form::Reach::EditsToAll : Form::Reach::One;
        return form;
    });
}

std::optional<FormPlace> formPlaceOf(const Report& report, const Finding& finding)
{
    if (!finding.field.empty() || finding.is(rules::systemField) || finding.is(rules::systemMissing) ||
        (finding.is(rules::measurementFile) && finding.found.empty())) {
        return FormPlace{finding.path, finding.field};
    }
    const std::string_view name = lastName(finding.file);
    if (finding.is(rules::fileMissing) && report.result(finding.path) != nullptr) {
        if (name == "README.md" || name == "user.conf") {
            return FormPlace{finding.path, finding.file};
        }
        const bool lacksSettings = finding.file == inArea(finding.path, "measurements");
        return lacksSettings ? std::optional(FormPlace{finding.path}) : std::nullopt;
    }
    if (!finding.is(rules::submitterCalibration) && !finding.is(rules::submitterCode)) {
        return std::nullopt;
    }
    const auto first = std::ranges::find_if(
        report.results, [&](const ResultRecord& record) { return isWithin(record.path, finding.path); });
    if (first == report.results.end()) {
        return std::nullopt;
    }
    const bool ofSubmitter = leadingNames(finding.path, 2) == finding.path;
    return FormPlace{std::string(leadingNames(first->path, ofSubmitter ? 4 : 6)),
                     finding.is(rules::submitterCode) ? joinPath(finding.file, "README.md") : finding.file};
}

std::vector<std::string> formsToCopy(const Report& report, const Form& form)
{
    std::vector<std::string> subjects;
    for (const ResultRecord& record : report.results) {
        const std::string_view subject = leadingNames(record.path, form.describesSystem() ? 4 : 6);
        if (subject != form.subject && (subjects.empty() || subjects.back() != subject)) {
            subjects.emplace_back(subject);
        }
    }
    const auto nameAt = [](std::string_view path, int depth) { return lastName(leadingNames(path, depth)); };
    std::ranges::stable_sort(subjects, {}, [&](const std::string& subject) {
        const auto differs = [&](int depth) { return nameAt(subject, depth) != nameAt(form.subject, depth); };
        return std::tuple(differs(2), differs(5), differs(4));
    });
    return subjects;
}

} // namespace assay::submission

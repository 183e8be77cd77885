// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/console.h"
#include "app/cli/plan_arguments.h"
#include "app/cli/submission_arguments.h"
#include "core/base/text.h"
#include "core/submission/paperwork/form.h"

#include <nlohmann/json.hpp>

namespace assay::cli {
namespace {

using submission::Form;
using submission::FormField;

struct PaperworkArguments {
    SubmissionArguments submission;
    PlanArguments plan;
    submission::FormName name;
    std::string copyFrom;
    std::vector<std::string> settings;
};

Form formNamed(const submission::Submission& opened, const submission::FormName& name)
{
    return orThrow(submission::findForm(opened, name));
}

Form filledForm(const PaperworkArguments& arguments, const submission::Submission& opened)
{
    Form form = formNamed(opened, arguments.name);
    if (!arguments.copyFrom.empty()) {
        submission::FormName other = arguments.name;
        other.system = arguments.copyFrom;
        copyFields(form, formNamed(opened, other));
    }
    for (const std::string& setting : arguments.settings) {
        const std::size_t equals = setting.find('=');
        if (equals == std::string::npos) {
            throwFailure("--set takes FIELD=VALUE, and {} has no equals sign.", setting);
        }
        orThrow(form.set(trimmed(std::string_view(setting).substr(0, equals)), setting.substr(equals + 1)));
    }
    return form;
}

void printForm(const Form& form, const submission::FormFaults& faults)
{
    printLine(styled(Style::Bold, printable(form.file)));
    for (const FormField& field : form.fields) {
        printLine(
            fmt::format("  {} = \"{}\"{}", field.name, printable(field.value), field.required ? "" : " (optional)"));
        printLine("    " + styled(Style::Muted, printable(field.explanation)));
        if (const auto fault = faults.find(field.name); fault != faults.end()) {
            printLine("    " + styled(fault->second.isError() ? Style::Error : Style::Warning,
                                      printable(fault->second.message)));
        }
    }
}

Json formAsJson(const Form& form, const submission::FormFaults& faults)
{
    Json fields = Json::array();
    for (const FormField& field : form.fields) {
        const auto fault = faults.find(field.name);
        fields.push_back({{"name", field.name},
                          {"value", field.value},
                          {"required", field.required},
                          {"explanation", field.explanation},
                          {"fault", fault == faults.end() ? Json() : Json(fault->second.message)}});
    }
    return {{"file", form.file}, {"fields", std::move(fields)}};
}

Outcome listForm(const PaperworkArguments& arguments)
{
    std::optional<ConsoleProgress> progress(std::in_place);
    const submission::Submission opened = arguments.submission.open(*progress);
    const Form form = formNamed(opened, arguments.name);
    const auto faults = orThrow(checkForm(opened, form, *progress));
    progress.reset();
    if (arguments.plan.reports().printsText()) {
        printForm(form, faults);
    }
    arguments.plan.reports().writeJson([&] { return formAsJson(form, faults); });
    const bool wrong = std::ranges::any_of(faults, [](const auto& fault) { return fault.second.isError(); });
    return wrong ? Outcome::HasErrors : Outcome::Sound;
}

Result<Outcome> runPaperwork(const PaperworkArguments& arguments)
{
    if (arguments.settings.empty() && arguments.copyFrom.empty() && !arguments.plan.saysWhatToDo()) {
        return listForm(arguments);
    }
    const auto planner = [&](const submission::FixOptions& options, Progress& progress) {
        const submission::Submission opened = arguments.submission.open(progress);
        return planForm(opened, filledForm(arguments, opened), progress, options);
    };
    return arguments.plan.run({}, planner, "Saved");
}

void declarePaperwork(Command& program)
{
    const auto arguments = std::make_shared<PaperworkArguments>();
    Command command =
        program.subcommand("paperwork", "Show or fill in a system's description, or a model's measurement files");
    submission::FormName& name = arguments->name;
    command.option("--system", name.system, "The system's folder under results/").valueName("NAME").required();
    command.option("--model", name.model, "This model's measurement files, in place of the description")
        .valueName("NAME");
    command.option("--scenario", name.scenario, "Only this scenario of the model").valueName("NAME");
    command.option("--division", name.division, "The division, if the system is in several").valueName("NAME");
    command.option("--set", arguments->settings, "Give a field a value").valueName("FIELD=VALUE");
    command.option("--copy-from", arguments->copyFrom, "First take the fields that this system has filled in")
        .valueName("SYSTEM");
    arguments->plan.declare(command);
    arguments->submission.declare(command);
    command.run([arguments] { return runPaperwork(*arguments); });
}

const Registration paperworkRegistration(24, declarePaperwork);

} // namespace
} // namespace assay::cli

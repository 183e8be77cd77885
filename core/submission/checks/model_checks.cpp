// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/checks/model_checks.h"

#include "core/base/text.h"
#include "core/submission/checks/hidden_files.h"
#include "core/submission/checks/result_checks.h"
#include "core/submission/checks/wording.h"

namespace assay::submission {
namespace {

bool isSkipped(const CheckOptions& options, std::optional<Scenario> scenario)
{
    return scenario && std::ranges::count(options.scenariosToSkip, *scenario) > 0;
}

std::string listOf(const ScenarioSet& set)
{
    std::vector<std::string> allowed;
    for (const Scenario scenario : allScenarios) {
        if (set.allows(scenario)) {
            allowed.emplace_back(nameOf(scenario));
        }
    }
    return join(allowed, ", ");
}

void raiseUnknownModel(const Inspector& inspector, const Entry& model, const SystemFacts& system,
                       const Benchmark* benchmark)
{
    std::vector<std::string> known;
    for (const auto& [name, candidate] : inspector.round.benchmarks) {
        if (!system.type || candidate.scenariosFor(*system.type) != nullptr) {
            known.push_back(name);
        }
    }
    const std::string name(model.name());
    Finding finding{.file = model.path(), .found = name, .required = "one of " + join(known, ", ")};
    const auto mapped = system.submitter->mapping.find(name);
    if (benchmark != nullptr) {
        finding.message = fmt::format("{} is not a benchmark for {} systems in {}.", benchmark->name,
                                      nameOf(*system.type), inspector.round.name);
        finding.advice = "Correct system_type in the system's description, or remove this model.";
    } else if (mapped != system.submitter->mapping.end()) {
        finding.message =
            fmt::format("{} maps {} to \"{}\", which is not a benchmark of {}.", inspector.options.modelMappingFile,
                        name, excerpt(mapped->second, 60), inspector.round.name);
        finding.advice =
            fmt::format("Correct the mapping. The nearest name is {}.", nearestName(mapped->second, known));
    } else {
        finding.message = fmt::format("{} is not a benchmark of {}.", name, inspector.round.name);
        finding.advice =
            fmt::format("Rename the folder to its benchmark{}. The nearest name is {}.",
                        inspector.isClosed() ? "" : ", or map it to one in " + inspector.options.modelMappingFile,
                        nearestName(name, known));
    }
    inspector.raise(rules::modelUnknown, std::move(finding));
}

/// MLCommons' checker takes another name of a benchmark from a folder, but not from a mapping.
void checkMapping(const Inspector& inspector, const Entry& model, const SystemFacts& system, const Benchmark& benchmark)
{
    const Round& round = inspector.round;
    const std::string name(model.name());
    const auto mapped = system.submitter->mapping.find(name);
    if (mapped == system.submitter->mapping.end() || mapped->second == benchmark.name ||
        round.benchmarks.contains(name) || round.aliases.contains(name)) {
        return;
    }
    const std::string& file = inspector.options.modelMappingFile;
    inspector.raise(
        rules::modelUnknown,
        {.file = joinPath(leadingNames(model.path(), 2), file),
         .message = fmt::format("{} maps {} to \"{}\", which MLCommons' checker takes only as the name of a folder.",
                                file, name, mapped->second),
         .found = mapped->second,
         .required = benchmark.name,
         .advice = fmt::format("Map it to \"{}\".", benchmark.name),
         .field = name});
}

void checkScenarioSet(const Inspector& inspector, const ModelReport& report)
{
    std::set<Scenario> present;
    for (const ResultRecord& record : report.results) {
        if (record.scenario && report.scenarios->allows(*record.scenario)) {
            present.insert(*record.scenario);
        } else {
            inspector.raise(rules::modelScenarios,
                            {.file = record.path,
                             .message = fmt::format("{} is not a scenario of {} for this type of system.",
                                                    record.scenarioFolder, report.benchmark->name),
                             .found = record.scenarioFolder,
                             .required = listOf(*report.scenarios),
                             .advice = "Remove that folder, or correct system_type in the system's description.",
                             .state = ResultState::Paperwork});
        }
    }
    if (const auto missing = missingScenarios(*report.scenarios, present, inspector.options); !missing.empty()) {
        inspector.raise(rules::modelScenarios, {.file = report.path,
                                                .message = fmt::format("{} has no result for {}.",
                                                                       lastName(report.path), join(missing, " and ")),
                                                .found = listOf({present}),
                                                .required = join(missing, " and ") + " as well"});
    }
}

void checkSpelling(const Inspector& inspector, const ResultRecord& record, const Benchmark* benchmark,
                   const std::vector<Entry>& siblings)
{
    const std::string& name = record.scenarioFolder;
    const bool exact =
        benchmark != nullptr && !benchmark->datasetScenarios.empty() && !inspector.options.skipDatasetSize;
    if (!record.scenario || (name != nameOf(*record.scenario) && (exact || name != lowerCase(name)))) {
        const std::string required = record.scenario ? std::string(nameOf(*record.scenario))
                                                     : listOf({{allScenarios.begin(), allScenarios.end()}});
        inspector.raise(rules::scenarioName,
                        {.file = record.path,
                         .message = fmt::format("MLCommons' checker does not know a scenario spelt {}{}.", name,
                                                exact ? " for this benchmark" : ""),
                         .found = name,
                         .required = required,
                         .advice = record.scenario ? "" : "Rename the folder, or move it out of results/."});
    }
    for (const Entry& other : siblings) {
        if (other.name() != name && equalsIgnoringCase(other.name(), name)) {
            inspector.raise(
                rules::scenarioTwin,
                {.file = other.path(), .message = fmt::format("{} and {} are the same scenario.", name, other.name())});
        }
    }
}

} // namespace

const ResultRecord* ModelReport::result(Scenario scenario) const
{
    const auto found = std::ranges::find(results, std::optional(scenario), &ResultRecord::scenario);
    return found == results.end() ? nullptr : &*found;
}

const Finding* ModelReport::errorAt(std::string_view at, std::initializer_list<FaultKind> kinds) const
{
    const auto found = std::ranges::find_if(findings, [&](const Finding& finding) {
        return finding.isError() && finding.path == at && std::ranges::count(kinds, finding.kind) > 0;
    });
    return found == findings.end() ? nullptr : &*found;
}

bool ModelReport::isSound(const ResultRecord& record) const
{
    return std::ranges::none_of(
        findings, [&](const Finding& finding) { return finding.isError() && finding.path == record.path; });
}

std::vector<std::string> missingScenarios(const ScenarioSet& wanted, std::set<Scenario> present,
                                          const CheckOptions& options)
{
    present.insert(options.scenariosToSkip.begin(), options.scenariosToSkip.end());
    std::vector<std::string> missing;
    for (const Scenario scenario : wanted.required) {
        if (!present.contains(scenario)) {
            missing.emplace_back(nameOf(scenario));
        }
    }
    const auto isOpenChoice = [&](Scenario scenario) {
        return wanted.optional.contains(scenario) && !present.contains(scenario);
    };
    if (isOpenChoice(Scenario::Server) && isOpenChoice(Scenario::Interactive)) {
        missing.emplace_back("either Server or Interactive");
    }
    return missing;
}

Entry codeOfModel(const Entry& model, FileCache& cache)
{
    const Entry code = Entry(model.tree()) / leadingNames(model.path(), 2) / "code";
    Entry own = code / model.name();
    if (const auto pointer = own.isFile() ? cache.text(own.content()).value_or(nullptr) : nullptr) {
        return code / trimmed(pointer->text);
    }
    return own;
}

ModelReport checkModel(const Inspector& outer, const Entry& model, const SystemFacts& system)
{
    ModelReport report{model.path()};
    const Inspector inspector = outer.into(report.findings).about(model.path());
    report.benchmark = inspector.round.benchmarkFor(std::string(model.name()), system.submitter->mapping);
    if (report.benchmark != nullptr && system.type) {
        report.scenarios = report.benchmark->scenariosFor(*system.type);
    }
    const std::vector<Entry> folders = model.folders();
    if (folders.empty()) {
        return report;
    }
    for (const Entry& folder : folders) {
        if (!isSkipped(inspector.options, scenarioNamed(folder.name()))) {
            const Inspector ofResult = inspector.about(folder.path());
            report.results.push_back(checkResult(ofResult, folder, system, report.benchmark));
            checkSpelling(ofResult, report.results.back(), report.benchmark, folders);
        }
    }
    if (report.scenarios != nullptr) {
        checkScenarioSet(inspector, report);
    } else if (report.benchmark == nullptr ||
               (system.type && (inspector.isClosed() || inspector.round.checker.holdsOpenToSuite))) {
        raiseUnknownModel(inspector, model, system, report.benchmark);
    }
    if (report.benchmark != nullptr) {
        checkMapping(inspector, model, system, *report.benchmark);
    }
    if (usesCodePerModel(inspector.round, system.submitter->layout)) {
        // Where it is a file that names the folder, a byte-order mark would become part of that name.
        inspector.text(Entry(model.tree()) / leadingNames(model.path(), 2) / "code" / model.name(),
                       [](std::string_view) { return true; });
        if (const Entry code = codeOfModel(model, inspector.cache); !code.exists()) {
            inspector.raise(rules::submitterCode,
                            {.file = code.path(), .message = fmt::format("There is no folder code/{}.", code.name())});
        }
    }
    blameBarriers(inspector, model, report.findings);
    const bool modelSound = std::ranges::none_of(
        report.findings, [&](const Finding& finding) { return finding.isError() && finding.path == report.path; });
    for (ResultRecord& record : report.results) {
        record.valid = modelSound && report.isSound(record);
    }
    return report;
}

} // namespace assay::submission

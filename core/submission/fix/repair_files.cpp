// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/accuracy_figures.h"
#include "core/submission/checks/system_checks.h"
#include "core/submission/fix/result_edits.h"
#include "core/submission/fix/stages.h"
#include "core/submission/fix/text_repairs.h"

#include <nlohmann/json.hpp>

namespace assay::submission {
namespace {

bool isMeasurementLog(std::string_view path)
{
    return lastName(path).starts_with("mlperf_log_") || contains(path, "/performance/power/") ||
           lastName(path) == names::powerSamples;
}

/// Returns the text with the case of these names corrected, and adds what it corrects to `done`.
std::string correctNames(std::string text, const Json& object, const std::vector<std::string>& names,
                         std::vector<std::string>& done)
{
    for (const std::string& name : names) {
        if (const auto key = keyInAnyCase(object, name); key && *key != name) {
            text = withJsonKey(std::move(text), *key, name);
            done.push_back(fmt::format("\"{}\" must be spelt \"{}\".", *key, name));
        }
    }
    return text;
}

/// The same, for names and for the values that follow from the path.
std::string correctDescription(const Round& round, const std::string& path, const Document& document,
                               std::vector<std::string>& done)
{
    std::string text = correctNames(document.source.text, *document.json, round.requiredSystemFields, done);
    if (isWithin(path, "network") || document.json->contains("is_network")) {
        text = correctNames(std::move(text), *document.json, round.networkSystemFields, done);
    }
    const auto valueOf = [&](const char* name) {
        return valueAsText(document.json->value(keyInAnyCase(*document.json, name).value_or(name), Json("")));
    };
    const auto set = [&](std::string_view name, std::string_view value) {
        text = withJsonString(std::move(text), name, value);
        done.push_back(fmt::format("{} must be \"{}\".", name, value));
    };
    if (const std::string_view division = leadingNames(path, 1); valueOf("division") != division) {
        set("division", division);
    }
    if (const std::string_view name = lastName(leadingNames(path, 2));
        !equalsIgnoringCase(valueOf("submitter"), name) && isUtf8(name)) {
        set("submitter", name);
    }
    if (const std::string type = valueOf("system_type"); systemTypeNamed(type) && type != plainSystemType(type)) {
        set("system_type", plainSystemType(type));
    }
    return text;
}

void repairText(Workbench& bench, const std::string& path, const RuleSet& broken)
{
    const Entry file = bench.at(path);
    if (!file.isFile() || isMeasurementLog(path) || file.content()->hashedLog()) {
        return;
    }
    FileCache& cache = bench.checker().cache();
    const auto original = cache.text(file.content()).value_or(nullptr);
    if (!original) {
        return;
    }
    std::vector<std::string> reasons;
    RuleSet settled;
    std::string text = original->text;
    const Rule* ofFields = broken.contains(&rules::systemField) ? &rules::systemField : &rules::measurementField;
    if (const auto document = broken.contains(ofFields) ? cache.json(file.content()).value_or(nullptr) : nullptr) {
        text = ofFields == &rules::systemField
                   ? correctDescription(bench.round(), path, *document, reasons)
                   : correctNames(std::move(text), *document->json, bench.round().measurementFields, reasons);
        if (!reasons.empty()) {
            settled.insert(ofFields);
        }
    }
    if (std::string plain = path.ends_with("accuracy.txt") ? withoutNumberWrappers(text) : text; plain != text) {
        text = std::move(plain);
        reasons.emplace_back("MLCommons' checker cannot read a figure inside np.float64(...).");
        settled.insert({&rules::accuracyMetric, &rules::complianceFailed});
    }
    if (std::string plain = lastName(path) == names::accuracyText ? withPlainHashLine(text) : text; plain != text) {
        text = std::move(plain);
        reasons.emplace_back("The hash line may have no spaces and no other case.");
        settled.insert(&rules::accuracyTruncation);
    }
    if (original->encoding != Encoding::Utf8) {
        reasons.push_back(fmt::format("It is saved as {}, and must be plain UTF-8.", encodingName(original->encoding)));
        settled.insert(&rules::fileEncoding);
    }
    if (!reasons.empty()) {
        Edit edit(bench.tree());
        edit.write(path, Content::inMemory(std::move(text)), original->text);
        bench.propose({{.kind = "repair-file",
                        .path = path,
                        .title = fmt::format("Repair {}", lastName(path)),
                        .reason = join(reasons, " "),
                        .rules = std::move(settled)},
                       std::move(edit)});
    }
}

/// Without the other round's name to go by, it is the only JSON file there that has the fields.
std::string misnamedMeasurementFile(const Workbench& bench, const Finding& finding)
{
    if (!finding.found.empty()) {
        return finding.file;
    }
    std::vector<std::string> candidates;
    for (const Entry& file : bench.at(parentPath(finding.file)).files()) {
        const auto document = lowerCase(file.name()).ends_with(".json")
                                  ? bench.checker().cache().json(file.content()).value_or(nullptr)
                                  : nullptr;
        if (document && document->json->is_object() &&
            std::ranges::all_of(bench.round().measurementFields, [&](const std::string& name) {
                return keyInAnyCase(*document->json, name).has_value();
            })) {
            candidates.push_back(file.path());
        }
    }
    return candidates.size() == 1 ? candidates[0] : "";
}

void renameMeasurementFile(Workbench& bench, const Finding& finding)
{
    if (const std::string path = misnamedMeasurementFile(bench, finding); !path.empty()) {
        Edit edit(bench.tree());
        edit.move(path, joinPath(parentPath(path), finding.required));
        bench.propose({{.kind = "repair-file",
                        .path = path,
                        .title = fmt::format("Rename {} to {}", lastName(path), finding.required),
                        .reason = fmt::format("{} looks for the measurement file under that name.", bench.round().name),
                        .rules = {finding.rule}},
                       std::move(edit)});
    }
}

} // namespace

void renameScenarios(Workbench& bench)
{
    bench.forEachModel([&](const SystemReport&, const ModelReport& model) {
        for (const ResultRecord& record : model.results) {
            const auto broken = model.isSound(record) ? RuleSet() : brokenRules(model, record.path);
            if (!record.scenario || !broken.contains(&rules::scenarioName) || broken.contains(&rules::scenarioTwin)) {
                continue;
            }
            const std::string renamed = joinPath(model.path, nameOf(*record.scenario));
            Edit edit(bench.tree());
            for (const std::string_view area : areasOf(record.layout)) {
                edit.move(inArea(record.path, area), inArea(renamed, area));
            }
            bench.propose({{.kind = "repair-file",
                            .path = record.path,
                            .title = fmt::format("Rename {} to {}", record.scenarioFolder, lastName(renamed)),
                            .reason = "MLCommons' checker knows a scenario only in this spelling or in lower case.",
                            .rules = {&rules::scenarioName}},
                           std::move(edit),
                           Proposal::Default::Selected,
                           {{ResultChange::Kind::Repaired, record.path, renamed}}});
        }
    });
}

void repairFiles(Workbench& bench)
{
    for (const auto& report : bench.reports()) {
        std::map<std::string, RuleSet> rulesByFile;
        forEachFinding(*report, [&](const Finding& finding) {
            if (finding.is(rules::measurementFile)) {
                renameMeasurementFile(bench, finding);
            } else if (finding.is(rules::systemField) || finding.is(rules::measurementField) ||
                       finding.is(rules::fileEncoding) || finding.is(rules::accuracyMetric) ||
                       ((finding.is(rules::complianceFailed) || finding.is(rules::accuracyTruncation)) &&
                        finding.file.ends_with("accuracy.txt"))) {
                rulesByFile[finding.file].insert(finding.rule);
            }
        });
        for (const auto& [file, broken] : rulesByFile) {
            repairText(bench, file, broken);
        }
    }
}

} // namespace assay::submission

// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/fix/result_edits.h"
#include "core/submission/fix/stages.h"
#include "core/submission/fix/text_repairs.h"

#include <nlohmann/json.hpp>

namespace assay::submission {
namespace {

std::string inOpen(std::string_view path)
{
    return "open" + std::string(path.substr(leadingNames(path, 1).size()));
}

void refuseClashes(const Workbench& bench, const ModelReport& model, Layout layout, Edit& edit)
{
    for (const Entry& other : bench.at(inOpen(model.path)).folders()) {
        const auto scenario = scenarioNamed(other.name());
        if (scenario && model.result(*scenario) != nullptr) {
            edit.block(fmt::format("The open division has a result {} already.", other.path()));
        }
    }
    if (const std::string open = inOpen(leadingNames(model.path, 2)); bench.layoutIn(open).value_or(layout) != layout) {
        edit.block(fmt::format("{} has the other layout.", open));
    }
}

/// The fields in which two descriptions name other hardware.
std::vector<std::string> hardwareDifferences(FileCache& cache, const Entry& ours, const Entry& theirs)
{
    const auto textOf = [&](const Entry& file, const char* field) {
        const auto document = cache.json(file.content());
        const Json value =
            document && (*document)->json->is_object() ? (*document)->json->value(field, Json()) : Json();
        return value.is_string() ? value.get<std::string>() : value.dump();
    };
    std::vector<std::string> fields;
    for (const char* field : {"number_of_nodes", "host_processor_model_name", "host_processors_per_node",
                              "accelerator_model_name", "accelerators_per_node"}) {
        if (textOf(ours, field) != textOf(theirs, field)) {
            fields.emplace_back(field);
        }
    }
    return fields;
}

void bringDescription(const Workbench& bench, const SystemReport& system, Proposal& proposal)
{
    FileCache& cache = bench.checker().cache();
    const std::string& path = system.facts.description->file;
    const std::string text = orThrow(cache.text(bench.at(path).content()))->text;
    const std::string wanted = withJsonString(text, "division", "open");
    if (const Entry existing = bench.at(inOpen(path)); !existing.isFile()) {
        proposal.edit.copy(path, inOpen(path));
        proposal.edit.write(inOpen(path), Content::inMemory(wanted), text);
    } else if (const auto fields = hardwareDifferences(cache, bench.at(path), existing); !fields.empty()) {
        proposal.byDefault = Proposal::Default::Offered;
        proposal.action.cautions.push_back(fmt::format("{} has another {}, so these results would be published under "
                                                       "other hardware. Rename one of the two systems first.",
                                                       existing.path(), join(fields, " and ")));
    } else if (const auto theirs = cache.text(existing.content()); theirs && (*theirs)->text != wanted) {
        proposal.action.cautions.push_back(fmt::format(
            "{} stays as it is, and differs from the description that these results had.", existing.path()));
    }
    proposal.edit.fill(designPowerPath(system.facts.path), inOpen(designPowerPath(system.facts.path)));
}

/// The code, the documentation, and the files that lie above the results, such as the power documents.
void bringCompanions(const Workbench& bench, const ModelReport& model, Layout layout, Edit& edit)
{
    const Entry submitter = bench.at(leadingNames(model.path, 2));
    for (const auto& child : submitter.node()->children) {
        if (child.name != "systems" && std::ranges::count(areas, child.name) == 0 && !child.name.starts_with('.')) {
            const std::string path = joinPath(submitter.path(), child.name);
            edit.fill(path, inOpen(path));
        }
    }
    for (const std::string_view area : areasOf(layout)) {
        for (int depth = 3; depth <= 5; ++depth) {
            for (const Entry& file : bench.at(leadingNames(inArea(model.path, area), depth)).files()) {
                edit.fill(file.path(), inOpen(file.path()));
            }
        }
    }
}

/// A move must not bring errors that the results did not have.
void refuseNewErrors(const Workbench& bench, const ModelReport& model, Layout layout, Proposal& proposal)
{
    const auto known = brokenRules(model, model.path);
    const SystemReport after = bench.trial(proposal.edit.tree()).systemWith(inOpen(model.path), layout);
    for (const auto* findings : {&after.findings, &after.models.at(0)->findings}) {
        for (const Finding& finding : *findings) {
            const auto concerns = [&](const ResultChange& change) { return isWithin(change.after, finding.path); };
            if (finding.isError() && !known.contains(finding.rule) && std::ranges::any_of(proposal.changes, concerns)) {
                proposal.edit.block("There it would be invalid too. " + finding.message);
            }
        }
    }
}

} // namespace

Proposal moveToOpen(const Workbench& bench, const SystemReport& system, const ModelReport& model, std::string reason)
{
    Proposal proposal{{.kind = "move-to-open",
                       .path = model.path,
                       .title = fmt::format("Move {} to open", lastName(model.path)),
                       .reason = std::move(reason),
                       .rules = brokenRules(model, model.path)},
                      Edit(bench.tree())};
    Edit& edit = proposal.edit;
    const Layout layout = system.facts.submitter->layout;
    refuseClashes(bench, model, layout, edit);
    for (const ResultRecord& record : model.results) {
        if (const Finding* fault = model.errorAt(record.path, {FaultKind::Run})) {
            proposal.action.cautions.push_back(
                fmt::format("{} is removed, as it is invalid in open too. {}", record.scenarioFolder, fault->message));
            proposal.changes.push_back({ResultChange::Kind::Removed, record.path});
            removeBranch(edit, record.path);
            continue;
        }
        proposal.changes.push_back({ResultChange::Kind::Moved, record.path, inOpen(record.path)});
        for (const std::string_view area : areasOf(layout)) {
            edit.remove(inOpen(inArea(record.path, area)));
            edit.move(inArea(record.path, area), inOpen(inArea(record.path, area)));
        }
    }
    bringDescription(bench, system, proposal);
    bringCompanions(bench, model, layout, edit);
    if (const auto& left = edit.notFilled(); !left.empty()) {
        proposal.action.cautions.push_back(
            fmt::format("{}{} will not come along: open has another file of that name, which stays. Merge what the "
                        "moved results need.",
                        left.front(), left.size() > 1 ? fmt::format(" and {} more", left.size() - 1) : ""));
    }
    removeEmptiedAbove(edit, model.path);
    if (edit.obstacle().empty()) {
        refuseNewErrors(bench, model, layout, proposal);
    }
    return proposal;
}

} // namespace assay::submission

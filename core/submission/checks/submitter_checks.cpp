// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/checks/opened_files.h"
#include "core/submission/checks/tree_checks.h"

#include <nlohmann/json.hpp>

namespace assay::submission {
namespace {

/// Returns whether the submitter has any result.
bool checkEmptyBranches(const Inspector& inspector, const Entry& submitter)
{
    const auto raiseEmpty = [&](const Entry& folder, std::string_view what) {
        inspector.raise(rules::treeEmpty, {.file = folder.path(),
                                           .message = fmt::format("The {} {} has no result.", what, folder.name())});
    };
    bool any = false;
    const std::vector<Entry> systems = (submitter / "results").folders();
    for (const Entry& system : systems) {
        const std::vector<Entry> models = system.folders();
        if (models.empty()) {
            raiseEmpty(system, "system");
        }
        for (const Entry& model : models) {
            if (model.folders().empty()) {
                raiseEmpty(model, "model");
            } else {
                any = true;
            }
        }
    }
    if (systems.empty() && !inspector.round.checker.skipsSubmitterWithoutResults) {
        raiseEmpty(submitter, "submitter");
    }
    return any;
}

void checkLayout(const Inspector& inspector, const Entry& submitter, Layout layout)
{
    if (layout == inspector.round.layout) {
        return;
    }
    Finding finding{.file = submitter.path(),
                    .found = std::string(nameOf(layout)),
                    .required = std::string(nameOf(inspector.round.layout))};
    if (layout == Layout::Split) {
        finding.message = fmt::format("Settings and compliance tests lie in measurements/ and compliance/, but {} "
                                      "wants them with each result.",
                                      inspector.round.name);
        inspector.raise(rules::treeLayout, std::move(finding));
    } else {
        finding.message = fmt::format("Settings and compliance tests lie with each result. For {}, only revision "
                                      "ee809ab3 of MLCommons' checker reads that layout.",
                                      inspector.round.name);
        inspector.warn(rules::treeLayout, std::move(finding));
    }
}

void checkDocuments(const Inspector& inspector, const Entry& submitter, Layout layout)
{
    if (inspector.isClosed() && !inspector.options.skipCalibration && !(submitter / "calibration.md").exists() &&
        !(submitter / "documentation/calibration.md").exists()) {
        inspector.raise(rules::submitterCalibration,
                        {.file = joinPath(submitter.path(), "documentation/calibration.md"),
                         .message = "There is no calibration.md.",
                         .required = "calibration.md or documentation/calibration.md"});
    }
    const Entry code = submitter / (usesMergedNames(inspector.round, layout) ? "src" : "code");
    if (!usesCodePerModel(inspector.round, layout) && !code.exists()) {
        inspector.raise(rules::submitterCode,
                        {.file = code.path(), .message = fmt::format("There is no folder {}/.", code.name())});
    }
}

void checkUnused(const Inspector& inspector, const Entry& submitter)
{
    const Entry results = submitter / "results";
    const auto raiseUnused = [&](const Entry& entry, std::string_view system, std::string_view what) {
        if (!(results / system).isFolder() && !inspector.options.skipUnusedSystems) {
            inspector.raise(rules::systemUnused,
                            {.file = entry.path(),
                             .message = fmt::format("The system {} has {} but no results.", system, what),
                             .required = joinPath(results.path(), system)});
        }
    };
    for (const Entry& file : (submitter / "systems").files()) {
        if (const std::string_view name = file.name(); name.ends_with(".json")) {
            raiseUnused(file, name.substr(0, name.size() - 5), "a description");
        }
    }
    for (const Entry& folder : (submitter / "measurements").folders()) {
        raiseUnused(folder, folder.name(), "settings");
    }
    const Entry root(submitter.tree());
    for (const std::string_view area : {"measurements", "compliance"}) {
        for (const Entry& folder : scenarioFolders(submitter, area)) {
            const std::string result = inArea(folder.path(), "results");
            const bool saidAlready = area == "measurements" && !(root / leadingNames(result, 4)).isFolder();
            if (!saidAlready && !(root / result).isFolder()) {
                inspector.raise(
                    rules::scenarioLeftover,
                    {.file = folder.path(),
                     .message = fmt::format("{} has no result.", folder.path().substr(submitter.path().size() + 1))});
            }
        }
    }
}

} // namespace

SubmitterFacts readSubmitter(const Inspector& inspector, const Entry& submitter)
{
    SubmitterFacts facts{layoutOf(submitter, inspector.round)};
    const Entry file = submitter / inspector.options.modelMappingFile;
    if (inspector.isClosed()) {
        return facts;
    }
    refuseFolderForFile(inspector, file);
    if (const auto document = inspector.json(file)) {
        for (const auto& [model, benchmark] : document->json->items()) {
            facts.mapping[model] = valueAsText(benchmark);
        }
    }
    return facts;
}

void checkSubmitter(const Inspector& inspector, const Entry& submitter, const SubmitterFacts& facts)
{
    if (inspector.round.checker.skipsSubmitterWithoutResults && !submitter.node()->child("results")) {
        return;
    }
    if (checkEmptyBranches(inspector, submitter)) {
        checkLayout(inspector, submitter, facts.layout);
        checkDocuments(inspector, submitter, facts.layout);
    }
    checkUnused(inspector, submitter);
    checkUpload(inspector, submitter);
}

} // namespace assay::submission

// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/checks/hidden_files.h"

#include "core/base/text.h"
#include "core/submission/rules/rules.h"

#include <set>

namespace assay::submission {

std::optional<Barrier> barrierOn(const Tree& tree, std::string_view path)
{
    Entry reached(tree);
    while (!path.empty() && reached.isFolder()) {
        reached = reached / takeFirstName(path);
    }
    if (reached.isFolder() || reached.isFile()) {
        return std::nullopt;
    }
    const Resolution end = tree.resolve(reached.path());
    if (end.leavesSubmission()) {
        return Barrier{reached.path(), "is a link out of the submission"};
    }
    if (end.node) {
        return Barrier{reached.path(), fmt::format("cannot be opened ({})", end.node->text)};
    }
    return tree.find(reached.path()) ? std::optional(Barrier{reached.path(), "is a link that leads nowhere"})
                                     : std::nullopt;
}

std::optional<Barrier> hiddenResultOf(const Entry& model)
{
    if (!model.isFolder()) {
        return std::nullopt;
    }
    for (const auto& [name, node] : model.node()->children) {
        if (!node->isFolder() && scenarioNamed(name)) {
            if (auto barrier = barrierOn(model.tree(), joinPath(model.path(), name))) {
                return barrier;
            }
        }
    }
    return std::nullopt;
}

void blameBarriers(const Inspector& inspector, const Entry& model, std::vector<Finding>& findings)
{
    std::vector<Finding> kept;
    std::set<std::pair<std::string, std::string>> blamed;
    for (Finding& finding : findings) {
        const bool lacksScenario = finding.is(rules::modelScenarios) && finding.file == model.path();
        const auto barrier = !finding.isError() ? std::nullopt
                             : lacksScenario    ? hiddenResultOf(model)
                                                : barrierOn(model.tree(), finding.file);
        if (!barrier) {
            kept.push_back(std::move(finding));
        } else if (blamed.emplace(finding.path, barrier->path).second) {
            inspector.about(finding.path)
                .into(kept)
                .raise(rules::fileUnreadable,
                       {.file = barrier->path,
                        .message = fmt::format("{} {}, so it was not checked.", lastName(barrier->path), barrier->why),
                        .advice = "Make it readable, or put a copy of it in this place."});
        }
    }
    findings = std::move(kept);
}

} // namespace assay::submission

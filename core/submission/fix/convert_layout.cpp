// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/fix/stages.h"

namespace assay::submission {
namespace {

std::vector<std::string> namesIn(const Entry& folder)
{
    std::vector<std::string> found;
    if (folder.isFolder()) {
        std::ranges::transform(folder.node()->children, std::back_inserter(found), &Node::Child::name);
    }
    return found;
}

bool isTestOutput(std::string_view name)
{
    return isTestFolder(name) || name == "audit";
}

/// Gives one submitter the other layout.
class Conversion {
public:
    Conversion(const Round& round, const Entry& submitter, Layout from, Edit& edit)
        : m_round(round),
          m_submitter(submitter),
          m_root(submitter.tree()),
          m_from(from),
          m_to(from == Layout::Split ? Layout::Merged : Layout::Split),
          m_edit(edit)
    {
    }

    void run()
    {
        std::set<std::string> above;
        for (const Entry& result : scenarioFolders(m_submitter)) {
            const ResultPlaces from = placesOf(result, m_from);
            const ResultPlaces to = placesOf(result, m_to);
            moveSettings(from.settings, to.settings);
            for (const std::string& name : namesIn(from.tests)) {
                if (isTestOutput(name)) {
                    replace(from.tests / name, joinPath(to.tests.path(), name));
                }
            }
            for (int depth = 3; depth <= 5; ++depth) {
                above.emplace(leadingNames(from.settings.path(), depth));
            }
        }
        for (const std::string& folder : above) {
            for (const Entry& document : powerDocumentsAbove(m_root / folder, 0)) {
                bring(document, inArea(document.path(), m_to == Layout::Merged ? "results" : "measurements"));
            }
        }
    }

private:
    void replace(const Entry& from, const std::string& to)
    {
        m_edit.remove(to);
        m_edit.move(from.path(), to);
        m_edit.prune(parentPath(from.path()));
    }

    /// What lies under results/ wins, in both directions.
    void bring(const Entry& from, const std::string& to)
    {
        if (m_to == Layout::Split || !m_edit.has(to)) {
            replace(from, to);
        }
    }

    void moveSettings(const Entry& from, const Entry& to)
    {
        const bool mergedNames = usesMergedNames(m_round, m_to);
        const Entry own = measurementFile(from, usesMergedNames(m_round, m_from));
        const Entry measurement = own.isFile() ? own : measurementFile(from, !usesMergedNames(m_round, m_from));
        for (const std::string& name : namesIn(from)) {
            if (name == measurement.name()) {
                const bool renamed = mergedNames || name == names::mergedMeasurements;
                bring(from / name, renamed ? measurementFile(to, mergedNames).path() : joinPath(to.path(), name));
            } else if (m_from == Layout::Split || name == "README.md" || name.ends_with(".conf") ||
                       isPowerDocument(name)) {
                bring(from / name, joinPath(to.path(), name));
            }
        }
    }

    const Round& m_round;
    const Entry& m_submitter;
    Entry m_root;
    Layout m_from;
    Layout m_to;
    Edit& m_edit;
};

void renameCode(const Workbench& bench, const std::string& submitter, Layout layout, Edit& edit)
{
    const bool mergedNames = usesMergedNames(bench.round(), layout);
    const std::string wanted = joinPath(submitter, mergedNames ? "src" : "code");
    const std::string other = joinPath(submitter, mergedNames ? "code" : "src");
    if (edit.has(wanted)) {
        return;
    }
    Edit moved = edit;
    moved.move(other, wanted);
    if (bench.breaksLink(moved)) {
        edit.copy(other, wanted);
    } else {
        edit = std::move(moved);
    }
}

std::vector<std::string> leftBehind(const Tree& tree, const std::string& submitter)
{
    std::vector<std::string> cautions;
    for (const std::string_view area : {"measurements", "compliance"}) {
        const std::string top = joinPath(submitter, area);
        walk(tree.find(top), top, [&](const std::string& path, const NodePtr& node) {
            const bool whole =
                !node->isFolder() || !tree.find(inArea(path, "results")) || leadingNames(path, 6) != path;
            if (whole) {
                cautions.push_back("Left behind: " + path.substr(submitter.size() + 1));
            }
            return !whole;
        });
    }
    return cautions;
}

} // namespace

void convertLayout(Workbench& bench)
{
    if (bench.options().keepLayout) {
        return;
    }
    const Layout wanted = bench.options().layout.value_or(bench.round().layout);
    for (const auto& report : bench.reports()) {
        if (report->systems.empty()) {
            continue;
        }
        Proposal proposal{{.kind = "convert-layout", .path = report->path, .rules = {&rules::submitterCode}},
                          Edit(bench.tree())};
        Action& action = proposal.action;
        proposal.verify = true;
        if (report->facts->layout == wanted) {
            action.title = "Rename the folder of the code";
            action.reason = fmt::format("In this layout, {} wants the code in {}/.", bench.round().name,
                                        usesMergedNames(bench.round(), wanted) ? "src" : "code");
        } else {
            Conversion(bench.round(), bench.at(report->path), report->facts->layout, proposal.edit).run();
            action.title = fmt::format("Convert to the {} layout", nameOf(wanted));
            action.reason = fmt::format("{} settings and compliance tests {}.",
                                        bench.options().layout ? "You asked for" : bench.round().name + " wants",
                                        wanted == Layout::Merged ? "with each result" : "in folders of their own");
            action.rules.insert(&rules::treeLayout);
            if (wanted == Layout::Merged) {
                action.cautions = leftBehind(proposal.edit.tree(), report->path);
            }
        }
        renameCode(bench, report->path, wanted, proposal.edit);
        if (!proposal.edit.operations().empty() || !proposal.edit.obstacle().empty()) {
            bench.propose(std::move(proposal));
        }
    }
}

} // namespace assay::submission

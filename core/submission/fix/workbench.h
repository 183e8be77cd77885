// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/checks/checker.h"
#include "core/submission/fix/edit.h"
#include "core/submission/fix/links.h"

namespace assay::submission {

/// An action before it is decided on.
struct Proposal {
    enum class Default {
        Selected,
        Offered,
        Unfixable, ///< Offered, and selected by FixOptions::removeUnfixable.
    };

    Action action; ///< Without its id, operations and whether it is selected.
    Edit edit;
    Default byDefault = Default::Selected;
    std::vector<ResultChange> changes;
    /// Whether to check, before taking it, that every valid result stays so. That costs a check of the submitter.
    bool verify = false;
    /// Making the runs that are still owed would leave no reason for it.
    bool awaitsRun = false;
};

/// What all workbenches of a plan share.
struct PlanContext {
    const Submission& submission;
    const FixOptions& options;
    Progress& progress;
    LinkIndex links; ///< Of the original tree.
};

/// The plan for one submitter, in all its divisions, while it is made.
class Workbench {
public:
    Workbench(const PlanContext& context, std::string submitter);
    /// The same tree, for trying something out. Nothing done to it counts.
    Workbench trial(const Tree& tree) const;

    const FixOptions& options() const { return m_context->options; }
    const PlanContext& context() const { return *m_context; }
    Checker& checker() const { return *m_context->submission.checker; }
    const Round& round() const { return checker().round(); }
    const std::string& submitter() const { return m_submitter; }
    const Tree& tree() const { return m_tree; }
    const Scope& scope() const { return m_scope; }
    Entry at(std::string_view path) const { return Entry(m_tree) / path; }

    /// Of the submitter's folders in scope, as they are now.
    std::vector<std::shared_ptr<const SubmitterReport>> reports() const;
    std::shared_ptr<const SubmitterReport> report(const Tree& tree, const std::string& folder) const;
    std::shared_ptr<const ModelReport> model(const SystemReport& system, const std::string& path) const;
    /// The report of a model's system, with only that model in it. Its cost does not grow with the submitter.
    SystemReport systemWith(const std::string& model, Layout layout) const;
    /// Visits each model that is there at the start, with its report as it is by the time of the visit.
    void forEachModel(const std::function<void(const SystemReport&, const ModelReport&)>& visit) const;

    /// Lists the action, and takes it if it is selected and nothing is in its way. Returns whether it did.
    bool propose(Proposal proposal);
    /// Lists an action of a trial that the user has ruled out, so that it can be ticked again.
    void listUnticked(Action action);
    /// Whether the user has ruled that action out.
    bool isSkipped(std::string_view kind, std::string_view path) const;
    /// Whether the edit would take away what a link points at; says so in its obstacle. What a link from outside the
    /// scope shows is not checked, so nothing may go from there either, unless it is `clutter`.
    bool breaksLink(Edit& edit, bool clutter = false) const;
    /// A result that is valid now and would not be in `tree`, if there is one. Those that `changes` names may go.
    std::optional<std::string> resultSpoiltIn(const Tree& tree, const std::vector<ResultChange>& changes = {}) const;
    /// That of one of the submitter's folders, if it has results. Worked out once in a pass.
    std::optional<Layout> layoutIn(const std::string& folder) const;
    void note(std::string path, std::string message);
    /// Forgets the offers and notes of the last pass over the stages, which may no longer hold.
    void beginPass();

    const std::map<std::string, Action>& actions() const { return m_actions; }
    std::vector<ResultChange> changes() const;
    const std::vector<PlanNote>& notes() const { return m_notes; }

    /// Set when no log has the round's seeds, so that the round may be what is wrong. Removals are then only offered.
    bool doubtsRound = false;
    /// Set in a trial that asks what could be done, whatever the user has ticked.
    bool ignoresTicks = false;

private:
    /// False for what already lay in a division that the user did not open, and that a move has brought into scope.
    bool isAskedFor(const std::string& path) const;
    bool selects(const Proposal& proposal) const;
    void record(ResultChange change);

    const PlanContext* m_context;
    std::string m_submitter;
    Tree m_tree;
    Scope m_scope;
    std::map<std::string, Action> m_actions;
    /// By where the result is now; a removed one by where it was, in lower case.
    std::map<std::string, ResultChange, std::less<>> m_changed;
    std::multimap<std::string, ResultChange> m_removed;
    std::vector<PlanNote> m_notes;
    std::set<std::pair<std::string, std::string>> m_noted;
    mutable std::map<std::string, Layout> m_layouts;
};

/// Visits each finding of a submitter, of its systems and of their models.
void forEachFinding(const SubmitterReport& report, const std::function<void(const Finding&)>& visit);

} // namespace assay::submission

// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/tree_checks.h"
#include "core/submission/checks/wording.h"

namespace assay::submission {
namespace {

class UploadWalk {
public:
    UploadWalk(const Inspector& inspector, const Entry& submitter)
        : m_inspector(inspector), m_tree(submitter.tree()), m_path(submitter.path()), m_results(m_path + "/results")
    {
    }

    /// `named` is false below a name that was already refused.
    void enter(const Node& folder, bool named)
    {
        const std::size_t length = m_path.size();
        for (const auto& [name, node] : folder.children) {
            m_path.append("/").append(name);
            const bool goodName = !named || checkName(name);
            checkNode(name, *node, named && goodName);
            m_path.resize(length);
        }
    }

private:
    bool checkName(const std::string& name) const
    {
        const char* fault = name.starts_with('.')           ? "is hidden"
                            : contains(name, " ")           ? "has a space in its name"
                            : name.ends_with("__pycache__") ? "is Python's cache"
                                                            : nullptr;
        if (fault != nullptr) {
            m_inspector.raise(rules::uploadName, {.file = m_path, .message = fmt::format("{} {}.", name, fault)});
        }
        return fault == nullptr;
    }

    void checkNode(const std::string& name, const Node& node, bool named)
    {
        if (node.isFile() && node.content->size() > m_inspector.round.maxFileBytes) {
            const bool isLog = name == names::accuracyLog;
            m_inspector.raise(rules::uploadSize,
                              {.file = m_path,
                               .message = fmt::format("{} is too large to upload.", name),
                               .found = bytesBeyond(node.content->size(), m_inspector.round.maxFileBytes),
                               .required = "at most " + formatBytes(m_inspector.round.maxFileBytes),
                               .advice = isLog ? "Apply the fix that truncates the log." : ""});
        } else if (node.isLink()) {
            checkLink(name, node);
        } else if (node.kind == Node::Kind::Unreadable) {
            m_inspector.unreadable(Entry(m_tree) / m_path, node.text);
        } else if (node.isFolder() && node.children.empty() && named) {
            m_inspector.raise(rules::uploadEmptyDir,
                              {.file = m_path, .message = fmt::format("The folder {} is empty.", name)});
        } else if (node.isFolder()) {
            enter(node, named);
        }
    }

    void checkLink(const std::string& name, const Node& link) const
    {
        using Outcome = Resolution::Outcome;
        const Resolution target = m_tree.resolve(m_path);
        const bool toFile = target.outcome == Outcome::Found && target.node->isFile();
        const bool leaves = target.leavesSubmission();
        const char* fault = target.outcome == Outcome::Missing                        ? "is broken"
                            : target.outcome == Outcome::Loops                        ? "points at itself"
                            : leaves                                                  ? "leaves the submission"
                            : toFile && m_inspector.round.checker.refusesLinksToFiles ? "points at a file"
                                                                                      : nullptr;
        // MLCommons' checker would find results or power behind such a link, and we would not have checked them.
        const bool hidesResults = leaves && isWithin(m_path, m_results) &&
                                  (leadingNames(m_path, 6) == m_path || m_path.ends_with("/performance/power"));
        Finding finding{.file = m_path, .found = "a link to " + link.text};
        if (hidesResults) {
            finding.message = fmt::format("The link {} leaves the submission, so nothing behind it was checked.", name);
            m_inspector.insist(rules::uploadLink, std::move(finding));
        } else if (fault != nullptr) {
            finding.message = fmt::format("The link {} {}.", name, fault);
            m_inspector.raise(rules::uploadLink, std::move(finding));
        }
    }

    const Inspector& m_inspector;
    const Tree& m_tree;
    std::string m_path;
    std::string m_results;
};

} // namespace

void checkUpload(const Inspector& inspector, const Entry& submitter)
{
    if (submitter.name().starts_with('.') || contains(submitter.name(), " ")) {
        inspector.raise(rules::uploadName,
                        {.file = submitter.path(),
                         .message = fmt::format("The submitter's folder {} is hidden or has a space in "
                                                "its name.",
                                                submitter.name())});
    }
    UploadWalk(inspector, submitter).enter(*submitter.node(), true);
}

} // namespace assay::submission

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/checks/model_checks.h"

namespace assay::submission {

struct SystemReport {
    SystemFacts facts;
    std::vector<Finding> findings;
    std::vector<std::shared_ptr<const ModelReport>> models;

    bool isSound() const { return std::ranges::none_of(findings, &Finding::isError); }
};

struct SubmitterReport {
    std::string path;
    std::shared_ptr<const SubmitterFacts> facts;
    std::vector<Finding> findings;
    std::vector<SystemReport> systems;
};

/// Checks the parts of any number of trees by one round and one set of options. It remembers each model's report, so a
/// tree that shares most of its nodes with an earlier one costs little. Any thread may call it.
class Checker {
public:
    Checker(RoundPtr round, CheckOptions options, std::shared_ptr<FileCache> cache);

    const Round& round() const { return *m_round; }
    const CheckOptions& options() const { return m_options; }
    FileCache& cache() const { return *m_cache; }
    Inspector inspector(std::vector<Finding>& findings) const { return {*m_round, m_options, *m_cache, findings}; }

    /// Advances `progress` by the number of results, if `counted`. A submitter that is not there has an empty report.
    std::shared_ptr<const SubmitterReport> submitter(const Tree& tree, const std::string& path, Progress& progress,
                                                     bool counted = false);
    std::shared_ptr<const ModelReport> model(const Tree& tree, const std::string& path, const SystemFacts& system);

private:
    /// The last few reports for each path. A key holds the addresses of all that its report depends on, and the root
    /// keeps those addresses in use.
    template <typename T>
    class Memory {
    public:
        using Key = std::vector<const void*>;
        std::shared_ptr<const T> recall(const std::string& path, const Key& key);
        void keep(const std::string& path, Key key, NodePtr root, std::shared_ptr<const T> report);

    private:
        struct Item {
            Key key;
            NodePtr root;
            std::shared_ptr<const T> report;
        };
        std::mutex m_mutex;
        std::unordered_map<std::string, std::vector<Item>> m_items;
    };

    std::vector<const void*> inputsOf(const Entry& model, const SystemFacts& system) const;

    RoundPtr m_round;
    CheckOptions m_options;
    std::shared_ptr<FileCache> m_cache;
    Memory<ModelReport> m_models;
    Memory<SubmitterReport> m_submitters;
};

/// The folders of the submitters in scope, in order.
std::vector<Entry> submittersOf(const Tree& tree, const Scope& scope);

} // namespace assay::submission

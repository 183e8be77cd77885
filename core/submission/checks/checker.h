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

/// Checks the parts of any number of trees by one round and one set of options. It remembers each model's report with
/// what the check read, so a tree that shares most of its nodes with an earlier one costs little. Any thread may call
/// it.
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
    /// The last few values for each path.
    template <typename T>
    class Memory {
    public:
        using Ptr = std::shared_ptr<const T>;
        Ptr recall(const std::string& path, const std::function<bool(const T&)>& stillHolds);
        void keep(const std::string& path, Ptr value);

    private:
        std::mutex m_mutex;
        std::unordered_map<std::string, std::vector<Ptr>> m_values;
    };
    /// Each is a report with all that it was made from.
    struct KnownModel {
        SystemFacts system;
        Readings readings;
        ModelReport report;
    };
    struct KnownSubmitter {
        NodePtr root; ///< Keeps `basis` alive.
        const Node* basis = nullptr;
        SubmitterReport report;
    };

    /// An earlier value that equals `fresh`, or else `fresh`, so that equal facts have equal addresses.
    template <typename T>
    static std::shared_ptr<const T> shared(Memory<T>& memory, const std::string& path, std::shared_ptr<const T> fresh);

    RoundPtr m_round;
    CheckOptions m_options;
    std::shared_ptr<FileCache> m_cache;
    Memory<SubmitterFacts> m_submitterFacts;
    Memory<SystemDescription> m_descriptions;
    Memory<KnownModel> m_models;
    Memory<KnownSubmitter> m_submitters;
};

/// The folders of the submitters in scope, in order.
std::vector<Entry> submittersOf(const Tree& tree, const Scope& scope);

} // namespace assay::submission

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"
#include "core/submission/check.h"

namespace assay::example {

/// Builds a made-up submission in memory. What it adds passes the round's checks, and the edits then break it.
/// Paths are those of the tree, such as "closed/Acme/results/box/resnet50/Offline".
class SubmissionBuilder {
public:
    explicit SubmissionBuilder(std::string_view round, std::optional<submission::Layout> layout = {});

    /// Takes the system's folder under results/, and adds its submitter's documents too. `type` is its system_type.
    void addSystem(const std::string& path, const std::string& type);
    /// `speed` is in samples per second; by default each result gets another.
    void addResult(const std::string& path, bool withPower = false, std::optional<double> speed = {});

    void write(const std::string& path, std::string bytes);
    /// An empty folder, or a link.
    void put(const std::string& path, submission::NodePtr node);
    void remove(const std::string& path) { put(path, nullptr); }
    void copy(const std::string& from, const std::string& to);
    void move(const std::string& from, const std::string& to);
    std::string read(const std::string& path) const;
    /// Throws if the file lacks `old`.
    void replace(const std::string& path, std::string_view old, std::string_view with);
    void setLogValue(const std::string& log, std::string_view key, const Json& value, bool isError = false);
    /// `pointer` is such as "/uuid/client". A null value removes the member.
    void setJson(const std::string& path, const std::string& pointer, const Json& value);

    /// Where a result's settings and its compliance tests lie in this layout.
    std::string settingsOf(const std::string& result) const;
    std::string testsOf(const std::string& result) const;

    const submission::Round& round() const { return *m_round; }
    const submission::Tree& tree() const { return m_tree; }
    /// The tree as if it had been opened, without touching the disk.
    submission::Submission opened(const submission::CheckOptions& options = {}) const;
    /// `folder` must not exist.
    Result<> writeTo(const fs::path& folder) const;

private:
    submission::RoundPtr m_round;
    submission::Layout m_layout;
    submission::Tree m_tree;
    int m_resultCount = 0;
};

} // namespace assay::example

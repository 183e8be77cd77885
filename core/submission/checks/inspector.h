// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/check.h"
#include "core/submission/layout.h"
#include "core/submission/logs/file_cache.h"
#include "core/submission/rules/rules.h"

namespace assay::submission {

/// What a check works with: the rules, the files, and a list of findings about one path.
class Inspector {
public:
    Inspector(const Round& round, const CheckOptions& options, FileCache& cache, std::vector<Finding>& findings)
        : round(round), options(options), cache(cache), m_findings(findings)
    {
    }

    /// The same, for findings about another path or into another list.
    Inspector about(std::string path) const;
    Inspector into(std::vector<Finding>& findings) const;

    /// Closed or network.
    bool isClosed() const { return !isWithin(m_path, "open"); }

    /// Records a finding with its rule's kind, severity, state and advice. One of kind Closed is dropped in open.
    void raise(const Rule& rule, Finding finding) const;
    void raiseAs(FaultKind kind, const Rule& rule, Finding finding) const;
    /// An error in every round, or a warning in every round, whatever the rule says.
    void insist(const Rule& rule, Finding finding) const;
    void warn(const Rule& rule, Finding finding) const;

    /// Each is null if there is no such file, and also, after a finding, if it cannot be read.
    std::shared_ptr<const RunLog> runLog(const Entry& file, bool alsoSha1 = false) const;
    /// `needsFirstLine` says whether a byte-order mark would hide something from MLCommons' checker.
    std::shared_ptr<const DecodedText> text(const Entry& file,
                                            const std::function<bool(std::string_view)>& needsFirstLine) const;
    /// Both also refuse a document that is not an object.
    std::shared_ptr<const Document> json(const Entry& file) const;
    std::shared_ptr<const Document> yaml(const Entry& file, bool mustBeObject = true) const;

    template <typename T>
    std::shared_ptr<const T> readable(const Entry& file, FileCache::Read<T> read) const
    {
        if (!read) {
            unreadable(file, read.error().cause, read.error().line);
        }
        return read.value_or(nullptr);
    }
    void unreadable(const Entry& file, std::string cause, int line = 0) const;

    const Round& round;
    const CheckOptions& options;
    FileCache& cache;

private:
    void record(const Rule& rule, Finding finding, std::optional<FaultKind> kind,
                std::optional<Severity> severity) const;
    void noteEncoding(const Entry& file, Encoding encoding, bool harmful) const;
    std::shared_ptr<const Document> objectOnly(const Entry& file, std::shared_ptr<const Document> document) const;

    std::vector<Finding>& m_findings;
    std::string m_path;
};

/// The line on which a JSON text first has this key; 0 if it has none.
int lineOfKey(std::string_view json, std::string_view key);
/// As Python sees it: "", null, false, 0, [] and {} are empty.
bool isEmptyValue(const Json& value);
/// A string without its quotes; anything else as JSON.
std::string valueAsText(const Json& value);

} // namespace assay::submission

// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/review_checks.h"

namespace assay::submission {
namespace {

void reviewSharedLogs(const Inspector& inspector, const std::vector<ResultRecord>& results)
{
    /// Beyond this, each system is paired with the first only, so that warnings grow linearly.
    constexpr std::size_t mostPairedWithAll = 16;
    const auto systemOf = [](const ResultRecord* record) { return joinPath(record->submitter, record->system); };
    std::unordered_map<std::size_t, std::vector<const ResultRecord*>> holders;
    std::set<std::pair<std::string, std::string>> warned;
    for (const ResultRecord& record : results) {
        if (record.logFingerprint == 0) {
            continue;
        }
        auto& earlier = holders[record.logFingerprint];
        const std::string system = systemOf(&record);
        if (std::ranges::any_of(earlier, [&](const auto* other) { return systemOf(other) == system; })) {
            continue;
        }
        const bool many = earlier.size() >= mostPairedWithAll;
        for (const ResultRecord* other : std::span(earlier).first(many ? 1 : earlier.size())) {
            if (const std::string first = systemOf(other); warned.emplace(std::minmax(first, system)).second) {
                inspector.about(record.path)
                    .raise(rules::reviewSharedLog,
                           {.file = performanceLogOf(record),
                            .message = fmt::format("The performance log is also that of {}.", other->path)});
            }
        }
        if (!many) {
            earlier.push_back(&record);
        }
    }
}

/// The two ends of an accuracy log without white space, which stay the same when it is cut or its line ends change.
/// Empty if it cannot be read.
std::string endsOfAccuracyLog(const Tree& tree, const ResultRecord& record)
{
    constexpr std::size_t read = 2048;
    constexpr std::size_t compared = 1024;
    const Entry file = Entry(tree) / record.path / "accuracy" / names::accuracyLog;
    if (!file.isFile()) {
        return {};
    }
    const auto part = [&](std::uint64_t offset) {
        std::string text = file.content()->readPart(offset, std::min<std::uint64_t>(read, file.size())).value_or("");
        std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\r' || letter == '\n'; });
        return text;
    };
    const std::string end = part(file.size() - std::min<std::uint64_t>(read, file.size()));
    return part(0).substr(0, compared) + end.substr(end.size() - std::min(compared, end.size()));
}

void reviewSharedHashes(const Inspector& inspector, const Tree& tree, const std::vector<ResultRecord>& results)
{
    std::map<std::string_view, std::vector<const ResultRecord*>> holders;
    for (const ResultRecord& record : results) {
        if (!record.accuracyHash.empty() && !record.inferred()) {
            holders[record.accuracyHash].push_back(&record);
        }
    }
    for (const auto& [hash, records] : holders) {
        const std::string first = records.size() > 1 ? endsOfAccuracyLog(tree, *records[0]) : "";
        for (const ResultRecord* record : std::span(records).subspan(first.empty() ? records.size() : 1)) {
            if (const std::string own = endsOfAccuracyLog(tree, *record); !own.empty() && own != first) {
                inspector.about(record->path)
                    .raise(rules::reviewHash,
                           {.file = fmt::format("{}/accuracy/{}", record->path, names::accuracyText),
                            .message = fmt::format("accuracy.txt gives the same hash as that of {}, whose accuracy log "
                                                   "is another.",
                                                   records[0]->path),
                            .found = std::string(hash)});
            }
        }
    }
}

} // namespace

std::string performanceLogOf(const ResultRecord& record)
{
    return record.endpoints ? record.path : fmt::format("{}/performance/run_1/{}", record.path, names::detailLog);
}

void reviewPeers(const Inspector& inspector, const Tree& tree, const std::vector<ResultRecord>& results)
{
    reviewSharedLogs(inspector, results);
    reviewSharedHashes(inspector, tree, results);
    reviewOutliers(inspector, results);
}

void foldRepeatedWarnings(std::vector<Finding>& findings)
{
    struct Repeats {
        std::size_t first = 0;
        std::size_t more = 0;
    };
    std::map<std::tuple<const Rule*, std::string, std::string, std::string>, Repeats> seen;
    std::vector<Finding> kept;
    kept.reserve(findings.size());
    for (Finding& finding : findings) {
        const bool ofResult = leadingNames(finding.path, 5) != finding.path;
        if (ofResult && (finding.is(rules::reviewPlaceholder) || finding.is(rules::reviewLoadgen))) {
            const auto [entry, isNew] = seen.try_emplace(
                {finding.rule, std::string(leadingNames(finding.path, 2)), finding.field, finding.found},
                Repeats{kept.size()});
            if (!isNew) {
                ++entry->second.more;
                continue;
            }
        }
        kept.push_back(std::move(finding));
    }
    for (const auto& [key, repeats] : seen) {
        if (repeats.more > 0) {
            kept[repeats.first].message +=
                fmt::format(" The same holds for {} of this submitter.", counted(repeats.more, "more result"));
        }
    }
    findings = std::move(kept);
}

} // namespace assay::submission

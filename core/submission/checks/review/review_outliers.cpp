// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/review_checks.h"

#include "core/submission/standing/figures.h"
#include <cmath>

namespace assay::submission {
namespace {

struct Contender {
    double each = 0; ///< Throughput per accelerator.
    const ResultRecord* record = nullptr;
};

/// "tensorrt" for "TensorRT 10.11, CUDA 12.9".
std::string frameworkFamily(const ResultRecord& record)
{
    const std::string framework = lowerCase(trimmed(record.description->field("framework")));
    return framework.substr(0, framework.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
}

/// Those who measure power often run below full speed, to be efficient.
bool mayBePowerLimited(const ResultRecord& record, const ReviewRules& review)
{
    const SystemDescription& system = *record.description;
    std::string words = lowerCase(fmt::format("{} {} {} {}", record.system, system.field("system_name"),
                                              system.field("accelerator_model_name"), system.field("hw_notes")));
    std::ranges::replace(words, '_', ' ');
    return record.power || std::ranges::any_of(review.powerLimitWords,
                                               [&](const auto& word) { return contains(words, lowerCase(word)); });
}

/// The Offline results of one benchmark on one accelerator.
class Contest {
public:
    void add(Contender contender, bool limited)
    {
        // A copy of a run is no second opinion.
        const bool isPeer = !limited && m_runs.insert(contender.record->logFingerprint).second;
        (isPeer ? m_peers : m_others).push_back(contender);
        m_families[frameworkFamily(*contender.record)] += isPeer ? 1 : 0;
    }

    void judge(const Inspector& inspector)
    {
        std::ranges::stable_sort(m_peers, {}, &Contender::each);
        for (std::size_t index = 0; index < m_peers.size(); ++index) {
            judge(inspector, m_peers[index], index);
        }
        for (const Contender& contender : m_others) {
            judge(inspector, contender, m_peers.size());
        }
    }

private:
    /// `own` is its place among the peers, or their count if it is none of them.
    void judge(const Inspector& inspector, const Contender& contender, std::size_t own) const
    {
        const ReviewRules& review = inspector.round.review;
        const bool isPeer = own < m_peers.size();
        const std::size_t count = m_peers.size() - (isPeer ? 1 : 0);
        if (count < review.outlierLeastPeers) {
            return;
        }
        const auto other = [&](std::size_t rank) { return m_peers[rank < own ? rank : rank + 1].each; };
        const double median = (other((count - 1) / 2) + other(count / 2)) / 2;
        const double percent = (contender.each / median - 1) * 100;
        const bool peersAgree = other(count - 1 - count / 4) - other(count / 4) <= median * review.outlierPercent / 100;
        // Less power or other software explains a slow result, but not a fast one.
        const ResultRecord& record = *contender.record;
        const bool explained = percent < 0 && (!isPeer || m_families.at(frameworkFamily(record)) < 2);
        if (peersAgree && !explained && std::abs(percent) > review.outlierPercent) {
            inspector.about(record.path)
                .raise(rules::reviewOutlier,
                       {.file = performanceLogOf(record),
                        .message = fmt::format("Throughput per accelerator is {:.0f}% {} the median of {} with this "
                                               "benchmark and accelerator.",
                                               std::abs(percent), percent < 0 ? "below" : "above",
                                               counted(count, "other result")),
                        .found = fmt::format("{} {}", formatNumber(contender.each), record.unit),
                        .required = fmt::format("near {} {}", formatNumber(median), record.unit)});
        }
    }

    std::vector<Contender> m_peers;
    std::vector<Contender> m_others;
    std::set<std::size_t> m_runs;
    std::map<std::string, std::size_t> m_families;
};

} // namespace

void reviewOutliers(const Inspector& inspector, const std::vector<ResultRecord>& results)
{
    // Server results differ by up to 45% with how near to the latency limit they were tuned.
    std::map<std::pair<std::string_view, std::string>, Contest> contests;
    for (const ResultRecord& record : results) {
        const bool comparable = record.division == "closed" && record.value && !record.inferred() &&
                                !record.benchmark.empty() && record.scenario == Scenario::Offline;
        if (const auto count = comparable ? record.description->acceleratorCount() : std::nullopt; count > 0) {
            contests[{record.benchmark, plainName(record.description->field("accelerator_model_name"))}].add(
                {*record.value / static_cast<double>(*count), &record},
                mayBePowerLimited(record, inspector.round.review));
        }
    }
    for (auto& [key, contest] : contests) {
        contest.judge(inspector);
    }
}

} // namespace assay::submission

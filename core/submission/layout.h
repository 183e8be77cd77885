// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/round/round.h"
#include "core/submission/tree/entry.h"

/// Where things lie in a submission.
namespace assay::submission {

inline constexpr std::array<std::string_view, 3> divisions{"closed", "network", "open"};
bool isDivision(std::string_view name);

/// The folders of a submitter that have a folder for each system, model and scenario.
inline constexpr std::array<std::string_view, 3> areas{"results", "measurements", "compliance"};

namespace names {
inline constexpr std::string_view detailLog = "mlperf_log_detail.txt";
inline constexpr std::string_view summaryLog = "mlperf_log_summary.txt";
inline constexpr std::string_view accuracyLog = "mlperf_log_accuracy.json";
inline constexpr std::string_view accuracyText = "accuracy.txt";
inline constexpr std::string_view endpointsSummary = "result_summary.json";
inline constexpr std::string_view endpointsAccuracy = "accuracy_results.json";
inline constexpr std::string_view powerSamples = "spl.txt";
inline constexpr std::string_view mergedMeasurements = "measurements.json";
inline constexpr std::array<std::string_view, 2> powerDocuments{"analyzer_table", "power_settings"};
} // namespace names

/// The first `count` names of a path: 1 for the division, 2 the submitter, 4 the system, 5 the model, 6 the result.
std::string_view leadingNames(std::string_view path, int count);
/// The counterpart in another area of a path under results/.
std::string inArea(std::string_view path, std::string_view area);
/// The description and the design power file of a system, given as its folder under results/.
std::string descriptionPath(std::string_view system);
std::string designPowerPath(std::string_view system);

/// The folders of one result.
struct ResultPlaces {
    Entry result;
    Entry settings; ///< README.md, user.conf and the measurement file.
    Entry tests;    ///< TESTnn
};
ResultPlaces placesOf(const Entry& result, Layout layout);

/// The scenario folders in an area of a submitter.
std::vector<Entry> scenarioFolders(const Entry& submitter, std::string_view area = "results");
Layout layoutOf(const Entry& submitter, const Round& round);

/// Whether it holds the files of the endpoints benchmark in place of LoadGen's.
bool isEndpointsResult(const Entry& result);
Entry endpointsConfig(const Entry& result);

/// Whether the measurement file is measurements.json and the code is in src/, rather than <system>*.json and code/.
inline bool usesMergedNames(const Round& round, Layout layout)
{
    return layout == Layout::Merged && round.checker.knowsMergedNames;
}
/// Whether each model needs its own code/<model>.
inline bool usesCodePerModel(const Round& round, Layout layout)
{
    return layout == Layout::Split && round.checker.needsCodePerModel;
}
/// Where the measurement file is, or else where it should be.
Entry measurementFile(const Entry& settings, bool mergedNames);
bool isPowerDocument(std::string_view name);
/// The power documents in a folder and in up to `levels` folders above it, nearest first.
std::vector<Entry> powerDocumentsAbove(Entry folder, int levels);
bool isTestFolder(std::string_view name);

} // namespace assay::submission

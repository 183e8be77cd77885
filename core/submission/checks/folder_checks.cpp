// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/checks/folder_checks.h"

#include "core/base/text.h"

namespace assay::submission {
namespace {

/// Whether the files that are required are the output of a run, and none of them is there.
bool leftNoTrace(Names required, const std::vector<std::string>& absent)
{
    return absent.size() == required.size() && std::ranges::any_of(required, [](std::string_view name) {
               return name == names::detailLog || name == names::endpointsSummary || name == names::endpointsAccuracy;
           });
}

} // namespace

std::string_view belowResult(std::string_view path)
{
    const std::size_t skipped = leadingNames(path, 6).size() + 1;
    return skipped < path.size() ? path.substr(skipped) : path.substr(leadingNames(path, 2).size() + 1);
}

std::optional<Finding> findMissing(const Entry& folder, Names required)
{
    std::vector<std::string> absent;
    for (const std::string_view name : required) {
        const Node* child = folder.exists() ? folder.node()->child(name).get() : nullptr;
        if (child == nullptr || !(child->isFile() || (folder / name).isFile())) {
            absent.emplace_back(name);
        }
    }
    if (absent.empty()) {
        return std::nullopt;
    }
    Finding finding;
    if (leftNoTrace(required, absent)) {
        finding.state = ResultState::Incomplete;
        finding.advice = "Make this run, and add its output. If it was made already, copy its files here.";
    }
    if (!folder.isFolder()) {
        finding.file = folder.path();
        finding.message = fmt::format("There is no folder {}.", belowResult(folder.path()));
        finding.required = "a folder with " + join(absent, ", ");
        return finding;
    }
    finding.file = joinPath(folder.path(), absent[0]);
    finding.message = fmt::format("{} lacks {}.", belowResult(folder.path()), join(absent, ", "));
    for (const auto& child : folder.node()->children) {
        if (equalsIgnoringCase(child.name, absent[0]) && child.name != absent[0]) {
            finding.advice = fmt::format("Rename {} to {}: letter case counts.", child.name, absent[0]);
            finding.state = ResultState::Paperwork;
        }
    }
    return finding;
}

bool requireFiles(const Inspector& inspector, const Rule& rule, const Entry& folder, Names required)
{
    auto finding = findMissing(folder, required);
    if (finding) {
        inspector.raise(rule, std::move(*finding));
    }
    return !finding;
}

bool isAlwaysAllowed(std::string_view name)
{
    return name == "mlperf_log_trace.json" || name == "results.json" || name == ".gitkeep";
}

void refuseOtherFiles(const Inspector& inspector, const Entry& folder, Names expected, Strict strict)
{
    if (!folder.isFolder()) {
        return;
    }
    for (const auto& child : folder.node()->children) {
        const std::string& name = child.name;
        const bool saidByUpload = name.starts_with('.') && strict == Strict::ByRound;
        if (std::ranges::count(expected, name) > 0 || name == names::accuracyLog || isAlwaysAllowed(name) ||
            saidByUpload || !(folder / name).isFile()) {
            continue;
        }
        Finding finding{.file = joinPath(folder.path(), name),
                        .message = fmt::format("{} does not belong in {}.", name, belowResult(folder.path())),
                        .required = "only " + join({expected.begin(), expected.end()}, ", ")};
        if (strict == Strict::Always) {
            inspector.insist(rules::fileUnexpected, std::move(finding));
        } else {
            inspector.raise(rules::fileUnexpected, std::move(finding));
        }
    }
}

void checkSampleOutputs(const Inspector& inspector, const ResultSubject& result)
{
    if (inspector.options.skipSampleOutputs) {
        return;
    }
    for (const auto& [name, samples] : result.benchmark.sampleOutputs) {
        const Entry folder = result.places.result / "accuracy" / name;
        std::vector<std::string> absent = samples;
        for (const Entry& file : folder.files()) {
            std::erase(absent, file.name().substr(0, file.name().find('.')));
        }
        if (!absent.empty()) {
            inspector.raise(rules::accuracySamples, {.file = folder.path(),
                                                     .message = fmt::format("accuracy/{} lacks {} of its {} samples.",
                                                                            name, absent.size(), samples.size()),
                                                     .found = absent.size() == samples.size() ? "none" : "",
                                                     .required = join(absent, ", ")});
        }
    }
}

} // namespace assay::submission

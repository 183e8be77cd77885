// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/layout.h"

namespace assay::submission {

bool isDivision(std::string_view name)
{
    return std::ranges::find(divisions, name) != divisions.end();
}

std::string_view leadingNames(std::string_view path, int count)
{
    std::size_t end = std::string_view::npos;
    do {
        end = path.find('/', end + 1);
    } while (--count > 0 && end != std::string_view::npos);
    return path.substr(0, end);
}

std::string inArea(std::string_view path, std::string_view area)
{
    return fmt::format("{}/{}{}", leadingNames(path, 2), area, path.substr(leadingNames(path, 3).size()));
}

std::string descriptionPath(std::string_view system)
{
    return inArea(system, "systems") + ".json";
}

std::string designPowerPath(std::string_view system)
{
    return inArea(system, "systems") + "_power.yaml";
}

ResultPlaces placesOf(const Entry& result, Layout layout)
{
    if (layout == Layout::Merged) {
        return {result, result, result};
    }
    const Entry root(result.tree());
    return {result, root / inArea(result.path(), "measurements"), root / inArea(result.path(), "compliance")};
}

std::vector<Entry> scenarioFolders(const Entry& submitter, std::string_view area)
{
    std::vector<Entry> found;
    for (const Entry& system : (submitter / area).folders()) {
        for (const Entry& model : system.folders()) {
            std::ranges::move(model.folders(), std::back_inserter(found));
        }
    }
    return found;
}

Layout layoutOf(const Entry& submitter, const Round& round)
{
    const auto holdsSettings = [](const Entry& folder) {
        return (folder / "user.conf").exists() && (folder / "README.md").exists();
    };
    std::size_t together = 0;
    std::size_t apart = 0;
    bool allApart = true;
    bool allTogether = true;
    for (const Entry& result : scenarioFolders(submitter)) {
        const ResultPlaces split = placesOf(result, Layout::Split);
        if ((result / "user.conf").exists() || (isEndpointsResult(result) && (result / "README.md").exists())) {
            ++together;
        } else if (split.settings.isFolder() || split.tests.isFolder()) {
            ++apart;
        }
        allApart = allApart && holdsSettings(split.settings);
        allTogether = allTogether && holdsSettings(result);
    }
    // One stray user.conf must not turn a split submitter into a merged one whose results all lack their settings.
    if (apart > together || (round.layout == Layout::Split && allApart && !allTogether)) {
        return Layout::Split;
    }
    return together > 0 ? Layout::Merged : round.layout;
}

Entry endpointsConfig(const Entry& result)
{
    const Entry other = result / "config.yml";
    const Entry usual = result / "config.yaml";
    return other.isFile() && !usual.isFile() ? other : usual;
}

bool isEndpointsResult(const Entry& result)
{
    if ((result / "performance/run_1" / names::detailLog).exists() ||
        (result / "accuracy" / names::detailLog).exists()) {
        return false;
    }
    return (result / "performance/result_summary.json").exists() ||
           (result / "accuracy/accuracy_results.json").exists() || endpointsConfig(result).exists();
}

Entry measurementFile(const Entry& settings, bool mergedNames)
{
    if (mergedNames) {
        return settings / names::mergedMeasurements;
    }
    const std::string system(lastName(leadingNames(settings.path(), 4)));
    for (Entry& file : settings.files()) {
        if (file.name().starts_with(system) && file.name().ends_with(".json")) {
            return std::move(file);
        }
    }
    return settings / (system + ".json");
}

bool isPowerDocument(std::string_view name)
{
    return std::ranges::any_of(names::powerDocuments, [&](std::string_view start) { return name.starts_with(start); });
}

std::vector<Entry> powerDocumentsAbove(Entry folder, int levels)
{
    std::vector<Entry> documents;
    for (; levels >= 0; --levels, folder = folder.parent()) {
        for (Entry& file : folder.files()) {
            if (isPowerDocument(file.name())) {
                documents.push_back(std::move(file));
            }
        }
    }
    return documents;
}

bool isTestFolder(std::string_view name)
{
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
    return name.size() == 6 && name.starts_with("TEST") && std::ranges::all_of(name.substr(4), isDigit);
}

} // namespace assay::submission

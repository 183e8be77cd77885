// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/case/runs.h"

#include "core/base/text.h"
#include "core/kneron/folders.h"
#include "core/kneron/inputs/samples.h"
#include "core/kneron/names.h"

#include <algorithm>
#include <array>

namespace assay::kneron {
namespace {

/// Below a case, a run lies four levels down.
constexpr int deepestRun = 6;

unsigned bitOf(DumpFile kind)
{
    return 1U << static_cast<unsigned>(kind);
}

std::optional<DumpFile> kindOfFile(std::string_view name)
{
    for (const DumpFile kind : {DumpFile::Values, DumpFile::Codes, DumpFile::BinaryCodes, DumpFile::Size}) {
        if (name.starts_with(layerPrefix) && name.ends_with(suffixOf(kind)) &&
            name.size() > layerPrefix.size() + suffixOf(kind).size()) {
            return kind;
        }
    }
    return std::nullopt;
}

std::string inputOf(const RunFolder& run)
{
    return run.path().parent_path().filename().string();
}

/// `above` holds the folders on the way here, so that a link back to one of them ends the walk.
void collectRuns(const fs::path& folder, std::vector<fs::path> above, std::vector<RunFolder>& runs,
                 std::vector<std::string>& notes, Progress& progress)
{
    progress.stopIfCancelled();
    std::error_code ignored;
    const fs::path real = fs::canonical(folder, ignored);
    if (std::ssize(above) > deepestRun || std::ranges::count(above, real) > 0) {
        return;
    }
    auto run = RunFolder::read(folder);
    if (!run) {
        notes.push_back(run.error().message());
    } else if (!run->empty()) {
        runs.push_back(std::move(*run));
    } else {
        above.push_back(real);
        for (const fs::path& below : listIfPossible(folder).folders) {
            collectRuns(below, above, runs, notes, progress);
        }
    }
}

/// The float run beside a fixed-point run; failing that, the only one elsewhere that is for the same input.
const RunFolder* referenceFor(const RunFolder& fixed, const std::vector<RunFolder>& floats)
{
    const auto theOnly = [&](const auto& suits) -> const RunFolder* {
        return std::ranges::count_if(floats, suits) == 1 ? &*std::ranges::find_if(floats, suits) : nullptr;
    };
    const auto isBeside = [&](const RunFolder& run) { return run.path().parent_path() == fixed.path().parent_path(); };
    if (std::ranges::none_of(floats, isBeside)) {
        return theOnly([&](const RunFolder& run) { return inputOf(run) == inputOf(fixed); });
    }
    const RunFolder* usual =
        theOnly([&](const RunFolder& run) { return isBeside(run) && run.path().filename() == "mode_float"; });
    return usual ? usual : theOnly(isBeside);
}

/// A run's path without its input's folder.
fs::path placeOf(const RunFolder& run)
{
    return run.path().parent_path().parent_path() / run.path().filename();
}

/// Runs belong together if their paths differ only in the input's folder.
std::map<fs::path, Mode> groupRuns(const std::vector<RunFolder>& floats, const std::vector<RunFolder>& fixedRuns)
{
    std::map<fs::path, Mode> byPlace;
    for (const RunFolder& fixed : fixedRuns) {
        Mode& mode = byPlace[placeOf(fixed)];
        if (const RunFolder* reference = referenceFor(fixed, floats)) {
            mode.pairs.push_back({inputOf(fixed), *reference, fixed});
        } else {
            mode.unpaired.push_back(fixed.path());
        }
    }
    for (auto& entry : byPlace) {
        Mode& mode = entry.second;
        for (const RunFolder& run : floats) {
            if (!mode.pairs.empty() && placeOf(run) == placeOf(mode.pairs[0].reference) &&
                std::ranges::count(mode.pairs, inputOf(run), &RunPair::input) == 0) {
                mode.unpaired.push_back(run.path());
            }
        }
    }
    return byPlace;
}

bool sameValues(const RunFolder& first, const RunFolder& second)
{
    const auto stems = first.stems();
    return stems == second.stems() && std::ranges::all_of(stems, [&](const std::string& stem) {
               return sameContent(first.file(stem, DumpFile::Values), second.file(stem, DumpFile::Values));
           });
}

/// test_input.txt normally stands for the first sample, which must not weigh twice.
void dropRepeatedSample(Mode& mode, const fs::path& caseFolder, std::vector<std::string>& notes)
{
    const auto test = std::ranges::find(mode.pairs, testInput, &RunPair::input);
    if (test == mode.pairs.end()) {
        return;
    }
    const auto inputs = caseFolder.empty() ? std::vector<fs::path>() : simulationFolders(caseFolder);
    const auto twin = std::ranges::find_if(mode.pairs, [&](const RunPair& pair) {
        return pair.input != testInput &&
               (sameSample(inputs, testInput, pair.input) || sameValues(test->reference, pair.reference));
    });
    if (twin == mode.pairs.end()) {
        std::rotate(mode.pairs.begin(), test, test + 1);
        return;
    }
    const std::string note = fmt::format("{} is the same input as {}, and counts once.", testInput, twin->input);
    if (std::ranges::count(notes, note) == 0) {
        notes.push_back(note);
    }
    mode.pairs.erase(test);
}

[[noreturn]] void throwNoPair(const fs::path& folder, std::size_t floats, std::size_t fixed)
{
    if (floats + fixed == 0) {
        throwFailure("{} has no dumps: no folder below it holds layer_*_fl.txt files. Run the simulator with a dump "
                     "level that writes them.",
                     folder.string());
    }
    throwFailure("{} has {} and {}, but no two of them are clearly for the same input. Choose a float run's folder and "
                 "a fixed-point run's folder.",
                 folder.string(), counted(floats, "float run"), counted(fixed, "fixed-point run"));
}

} // namespace

std::string_view suffixOf(DumpFile kind)
{
    constexpr std::array<std::string_view, 4> suffixes{"_fl.txt", "_fx.txt", "_fx.bin", "_output_size.csv"};
    return suffixes[static_cast<std::size_t>(kind)];
}

Result<RunFolder> RunFolder::read(const fs::path& folder)
{
    return listFolder(folder).map([&](const Listing& listing) {
        RunFolder run;
        run.m_path = fullPath(folder);
        for (const fs::path& file : listing.files) {
            const std::string name = file.filename().string();
            if (const auto kind = kindOfFile(name)) {
                run.m_stems[name.substr(0, name.size() - suffixOf(*kind).size())] |= bitOf(*kind);
            }
        }
        return run;
    });
}

bool RunFolder::isFixedPoint() const
{
    const unsigned codes = bitOf(DumpFile::Codes) | bitOf(DumpFile::BinaryCodes);
    const std::string name = lowerCase(m_path.filename().string());
    const bool namesChip = name.starts_with("mode_") && parseInteger(name.substr(5, 3));
    return !contains(name, "float") &&
           (namesChip || contains(name, "piano") ||
            std::ranges::any_of(m_stems, [&](const auto& stem) { return (stem.second & codes) != 0; }));
}

std::vector<std::string> RunFolder::stems() const
{
    std::vector<std::string> found;
    for (const auto& [stem, kinds] : m_stems) {
        if (kinds != bitOf(DumpFile::Size)) {
            found.push_back(stem);
        }
    }
    return found;
}

bool RunFolder::has(const std::string& stem, DumpFile kind) const
{
    const auto found = m_stems.find(stem);
    return found != m_stems.end() && (found->second & bitOf(kind)) != 0;
}

bool RunFolder::dumps(const std::string& stem) const
{
    return has(stem, DumpFile::Values) || has(stem, DumpFile::Codes) || has(stem, DumpFile::BinaryCodes);
}

fs::path RunFolder::file(const std::string& stem, DumpFile kind) const
{
    return m_path / (stem + std::string(suffixOf(kind)));
}

bool isRunFolder(const fs::path& folder)
{
    const auto run = RunFolder::read(folder);
    return run && !run->empty();
}

std::vector<Mode> findModes(const fs::path& folder, const fs::path& caseFolder, std::vector<std::string>& notes,
                            Progress& progress)
{
    std::vector<RunFolder> runs;
    collectRuns(folder, {}, runs, notes, progress);
    std::ranges::stable_sort(runs, naturalLess, [](const RunFolder& run) { return run.path().native(); });
    std::vector<RunFolder> floats;
    std::ranges::remove_copy_if(runs, std::back_inserter(floats), &RunFolder::isFixedPoint);
    std::erase_if(runs, [](const RunFolder& run) { return !run.isFixedPoint(); });

    auto byPlace = groupRuns(floats, runs);
    std::erase_if(byPlace, [&](const auto& entry) {
        if (entry.second.pairs.empty()) {
            notes.push_back(
                fmt::format("{} is left out: no one float run is for its input.", entry.second.unpaired[0].string()));
        }
        return entry.second.pairs.empty();
    });
    if (byPlace.empty()) {
        throwNoPair(folder, floats.size(), runs.size());
    }
    std::vector<Mode> modes;
    for (auto& entry : byPlace) {
        const fs::path name = entry.first.filename();
        const auto isNamesake = [&](const auto& other) { return other.first.filename() == name; };
        const bool unique = std::ranges::count_if(byPlace, isNamesake) == 1;
        entry.second.name = (unique ? name : entry.first.lexically_relative(fullPath(folder))).string();
        dropRepeatedSample(entry.second, caseFolder, notes);
        modes.push_back(std::move(entry.second));
    }
    return modes;
}

} // namespace assay::kneron

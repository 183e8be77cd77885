// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/inputs/samples.h"

#include "core/kneron/folders.h"

#include <algorithm>

namespace assay::kneron {

fs::path inputFolder(const fs::path& caseFolder, std::string_view kind, std::size_t input)
{
    return caseFolder / "input" / (input == 0 ? std::string(kind) : fmt::format("{}_{}", kind, input));
}

std::vector<fs::path> inputFolders(const fs::path& caseFolder, std::string_view kind)
{
    std::vector<fs::path> folders;
    while (isFolder(inputFolder(caseFolder, kind, folders.size()))) {
        folders.push_back(inputFolder(caseFolder, kind, folders.size()));
    }
    return folders;
}

std::vector<fs::path> simulationFolders(const fs::path& caseFolder)
{
    auto folders = inputFolders(caseFolder, simulationInputs);
    return folders.empty() ? inputFolders(caseFolder, calibrationInputs) : std::move(folders);
}

std::vector<std::string> sampleNames(const fs::path& folder)
{
    std::vector<std::string> names;
    for (const fs::path& file : listIfPossible(folder).files) {
        if (file.extension() == ".txt") {
            names.insert(file.filename() == testInput ? names.begin() : names.end(), file.filename().string());
        }
    }
    return names;
}

bool sameSample(const std::vector<fs::path>& folders, std::string_view first, std::string_view second)
{
    return !folders.empty() && std::ranges::all_of(folders, [&](const fs::path& folder) {
        return sameContent(folder / first, folder / second);
    });
}

} // namespace assay::kneron

// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/model/description.h"

#include "core/base/text.h"
#include "core/graph/model_file.h"
#include "core/kneron/folders.h"
#include "core/kneron/model/bie.h"
#include "core/kneron/suite/suite.h"

#include <algorithm>

namespace assay::kneron {
namespace {

/// From a run up to its case is four levels.
constexpr int levelsUp = 6;

std::vector<fs::path> foldersUpFrom(const fs::path& start, int levels)
{
    std::vector<fs::path> folders{fullPath(start)};
    while (std::ssize(folders) <= levels && folders.back().has_relative_path()) {
        folders.push_back(folders.back().parent_path());
    }
    return folders;
}

/// Nearest first. Outside a case, a file further up than a run's output folder is not likely to be this model's.
std::vector<fs::path> placesToLook(const fs::path& start, const fs::path& caseFolder)
{
    constexpr int runToOutput = 3;
    auto places = foldersUpFrom(start, caseFolder.empty() ? runToOutput : levelsUp);
    if (caseFolder.empty()) {
        places.insert(places.begin() + 1, fullPath(start) / "output");
        return places;
    }
    places.erase(std::ranges::find(places, caseFolder), places.end());
    places.insert(places.end(), {caseFolder / "output", caseFolder / "input", caseFolder});
    return places;
}

bool isShapeFileName(std::string_view name)
{
    return name.ends_with("snrshapeinfo.json") || name == "shape_info.json";
}

bool isRadixFileName(std::string_view name)
{
    return name == "radix.json" || name.ends_with(".radix.json") || name.ends_with(".onnx.json");
}

/// Those of the nearest place that has any.
std::vector<fs::path> filesNamed(const std::vector<fs::path>& places, bool (*suits)(std::string_view))
{
    for (const fs::path& place : places) {
        auto files = listIfPossible(place).files;
        std::erase_if(files, [&](const fs::path& file) { return !suits(lowerCase(file.filename().string())); });
        if (!files.empty()) {
            return files;
        }
    }
    return {};
}

/// The toolchain gives each of its steps a folder within output. Where several have such a file, they are for different
/// chips or settings, and taking one would be a guess.
std::optional<fs::path> findFile(const fs::path& start, const fs::path& caseFolder, bool (*suits)(std::string_view),
                                 std::vector<std::string>& problems)
{
    auto files = filesNamed(placesToLook(start, caseFolder), suits);
    if (files.empty() && !caseFolder.empty()) {
        for (const fs::path& step : listIfPossible(caseFolder / "output").folders) {
            std::ranges::copy(filesNamed({step}, suits), std::back_inserter(files));
        }
    }
    const auto other = std::ranges::find_if(files, [&](const fs::path& file) { return !sameContent(file, files[0]); });
    if (files.size() > 1 && other != files.end()) {
        const auto usual = [](const fs::path& file) { return file.filename() == "radix.json"; };
        if (std::ranges::count_if(files, usual) == 1) {
            return *std::ranges::find_if(files, usual);
        }
        problems.push_back(fmt::format("{} and {} differ, and nothing says which is meant. Name the right one, or put "
                                       "it in the folder above the runs.",
                                       files[0].string(), other->string()));
        return std::nullopt;
    }
    return files.empty() ? std::nullopt : std::optional(files[0]);
}

Result<> takeShapes(const fs::path& file, Description& description)
{
    return guarded([&] {
        const std::string extension = lowerCase(file.extension().string());
        if (extension == ".bie") {
            Bie bie = orThrow(readBie(file));
            description.shapes = std::move(bie.shapes);
            description.ioinfo = std::move(bie.ioinfo);
        } else if (extension == ".onnx") {
            description.shapes = shapeInfoOf(orThrow(graph::readModel(file, {.inferShapes = true, .assumedSize = 1})));
        } else {
            description.shapes = orThrow(readShapeInfo(file));
        }
        description.shapeFile = file;
    });
}

void findShapes(const fs::path& start, const fs::path& caseFolder, Description& description)
{
    const auto shapeFile = findFile(start, caseFolder, isShapeFileName, description.problems);
    for (const auto& file : {shapeFile, caseFolder.empty() ? std::nullopt : modelFileOf(caseFolder)}) {
        if (file && !description.shapes) {
            if (const auto taken = takeShapes(*file, description); !taken) {
                description.problems.push_back(taken.error().message());
            }
        }
    }
}

} // namespace

fs::path enclosingCase(const fs::path& folder)
{
    const auto folders = foldersUpFrom(folder, levelsUp);
    const auto found = std::ranges::find_if(folders, hasCaseParts);
    return found == folders.end() ? fs::path() : *found;
}

Description describeModel(const fs::path& start, const NamedFiles& named)
{
    const fs::path caseFolder = enclosingCase(start);
    Description description;
    if (named.shapes.empty()) {
        findShapes(start, caseFolder, description);
    } else {
        orThrow(takeShapes(named.shapes, description));
    }
    if (!named.radix.empty()) {
        description.radix = orThrow(RadixFile::read(named.radix));
    } else if (const auto file = findFile(start, caseFolder, isRadixFileName, description.problems)) {
        if (auto radix = RadixFile::read(*file)) {
            description.radix = std::move(*radix);
        } else {
            description.problems.push_back(radix.error().message());
        }
    }
    return description;
}

std::shared_ptr<const graph::Graph> modelOfCase(const fs::path& caseFolder)
{
    const auto file = caseFolder.empty() ? std::nullopt : modelFileOf(caseFolder);
    if (!file || file->extension() != ".onnx") {
        return nullptr;
    }
    auto model = graph::readModel(*file);
    return model ? std::make_shared<const graph::Graph>(std::move(*model)) : nullptr;
}

} // namespace assay::kneron

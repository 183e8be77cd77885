// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/inputs/input_arrays.h"

#include "core/base/text.h"
#include "core/kneron/folders.h"
#include "core/kneron/names.h"
#include "core/tensors/open_dump.h"

#include <algorithm>

namespace assay::kneron {
namespace {

using tensors::Layer;
using tensors::Shape;

/// The arrays of one dump that have one name: "images/0" and "images/1" are the list under "images".
struct ArrayList {
    std::string name;
    std::vector<Layer> layers;
};

std::vector<fs::path> capturedFiles(const fs::path& folder)
{
    std::vector<fs::path> files;
    for (const fs::path& below : listIfPossible(folder).folders) {
        if (below.native().ends_with("_inputs")) {
            std::ranges::copy_if(listIfPossible(below).files, std::back_inserter(files),
                                 [](const fs::path& file) { return file.extension() == ".xz"; });
        }
    }
    return files;
}

std::string listNameOf(const std::string& name, const std::vector<GraphInput>& inputs)
{
    const auto slash = name.rfind('/');
    const bool isItem = slash != std::string::npos && parseInteger(name.substr(slash + 1));
    return isItem && std::ranges::count(inputs, name, &GraphInput::name) == 0 ? name.substr(0, slash) : name;
}

std::vector<ArrayList> listsOf(const tensors::Dump& dump, const std::vector<GraphInput>& inputs)
{
    std::vector<ArrayList> lists;
    std::map<std::string, std::size_t> places;
    for (const Layer& layer : dump.layers) {
        // Each iteration of a runner is a sample. Other runners repeat those samples.
        if (dump.runs.empty() || dump.runs[layer.run].runner == dump.runs.front().runner) {
            const auto [place, isNew] = places.emplace(listNameOf(layer.name, inputs), lists.size());
            if (isNew) {
                lists.push_back({place->first});
            }
            lists[place->second].layers.push_back(layer);
        }
    }
    return lists;
}

template <typename Named>
std::string namesText(const std::vector<Named>& items)
{
    constexpr std::size_t most = 8;
    std::vector<std::string> names;
    for (std::size_t index = 0; index < std::min(most, items.size()); ++index) {
        names.push_back('"' + items[index].name + '"');
    }
    return join(names, ", ") + (items.size() > most ? fmt::format(" and {} more", items.size() - most) : "");
}

/// By its name as it is, as files have it, or after the name of a file in a folder.
std::vector<Layer> layersNamed(const std::string& input, const std::vector<ArrayList>& lists)
{
    if (const auto exact = std::ranges::find(lists, input, &ArrayList::name); exact != lists.end()) {
        return exact->layers;
    }
    std::vector<Layer> layers;
    for (const ArrayList& list : lists) {
        if (flatName(list.name) == flatName(input) || list.name.ends_with('/' + input)) {
            std::ranges::copy(list.layers, std::back_inserter(layers));
        }
    }
    return layers;
}

/// One list under any name; or a folder, or a list with no name, of arrays that are all alike.
bool isOneSeries(const tensors::Dump& dump, const std::vector<ArrayList>& lists)
{
    const auto isLikeFirst = [&](const ArrayList& list) {
        return list.layers.size() == 1 && list.layers[0].shape == dump.layers[0].shape &&
               (isFolder(dump.path) || parseInteger(list.name));
    };
    return lists.size() == 1 || std::ranges::all_of(lists, isLikeFirst);
}

Shape withoutOnes(Shape shape)
{
    std::erase(shape, 1);
    return shape;
}

/// An array is one sample, with or without its axes of length 1, or flat; or a batch of samples.
std::size_t samplesIn(const Layer& layer, const GraphInput& input, const fs::path& file)
{
    const Shape found = withoutOnes(layer.shape);
    const Shape wanted = withoutOnes(input.shape.value_or(layer.shape));
    if (layer.count() > 0 &&
        (found == wanted || (found.size() == 1 && layer.count() == tensors::elementCount(wanted)))) {
        return 1;
    }
    if (layer.count() > 0 && layer.shape.size() > 1 &&
        withoutOnes({layer.shape.begin() + 1, layer.shape.end()}) == wanted) {
        return layer.shape[0];
    }
    if (layer.count() == 0) {
        throwFailure("\"{}\" in {} has no values.", layer.name, file.string());
    }
    throwFailure(
        "\"{}\" in {} has the shape {}, but the model's input \"{}\" has {}. {} or import with --ignore-model.",
        layer.name, file.string(), tensors::formatShape(layer.shape), input.name, tensors::formatShape(*input.shape),
        std::ranges::is_permutation(found, wanted) ? "Transpose it" : "Choose inputs for this model");
}

void addDump(const fs::path& file, bool firstOnly, std::vector<GraphInput>& inputs, std::vector<std::string>& notes,
             Progress& progress)
{
    const auto dump = tensors::openDump(file, {}, progress);
    if (!dump) {
        throw Failure(dump.error());
    }
    for (const std::string& note : dump->notes) {
        notes.push_back(fmt::format("{}: {}", file.string(), note));
    }
    const auto lists = listsOf(*dump, inputs);
    const bool oneSeries = isOneSeries(*dump, lists);
    const bool namesInputs = inputs.empty();
    for (std::size_t list = 0; namesInputs && list < (oneSeries ? 1 : lists.size()); ++list) {
        inputs.push_back({lists[list].name});
    }
    for (GraphInput& input : inputs) {
        auto layers = layersNamed(input.name, lists);
        // A folder with a file that is named after the model's input is the dump of a run, not a series of samples.
        if (inputs.size() == 1 && oneSeries && lists.size() > 1 && (layers.empty() || !input.shape)) {
            layers = dump->layers;
        } else if (inputs.size() == 1 && lists.size() == 1) {
            layers = lists[0].layers;
        }
        if (layers.empty()) {
            throwFailure("{} has no array for the input \"{}\". It has {}, and the inputs are {}.", file.string(),
                         input.name, namesText(lists), namesText(inputs));
        }
        layers.resize(firstOnly ? 1 : layers.size());
        for (const Layer& layer : layers) {
            if (!layer.source) {
                throwFailure("{}", layer.problem);
            }
            input.arrays.push_back({layer, file, samplesIn(layer, input, file)});
        }
    }
    if (std::ranges::any_of(inputs, [&](const GraphInput& input) { return input.samples() != inputs[0].samples(); })) {
        throwFailure("{} does not have equally many samples for each of {}.", file.string(), namesText(inputs));
    }
}

void requireOneSize(const GraphInput& input)
{
    const InputArray& first = input.arrays.front();
    for (const InputArray& array : input.arrays) {
        if (array.layer.count() / array.samples != first.layer.count() / first.samples) {
            throwFailure("The samples of \"{}\" differ in size: {} in {}, but {} in {}.", input.name,
                         tensors::formatShape(first.layer.shape), first.file.string(),
                         tensors::formatShape(array.layer.shape), array.file.string());
        }
    }
}

} // namespace

std::size_t GraphInput::samples() const
{
    std::size_t count = 0;
    for (const InputArray& array : arrays) {
        count += array.samples;
    }
    return count;
}

void gatherArrays(const std::vector<fs::path>& sources, std::vector<GraphInput>& inputs,
                  std::vector<std::string>& notes, Progress& progress)
{
    for (const fs::path& source : sources) {
        const auto captured = capturedFiles(source);
        for (const fs::path& file : captured.empty() ? std::vector{source} : captured) {
            addDump(file, !captured.empty(), inputs, notes, progress);
        }
    }
    std::ranges::for_each(inputs, requireOneSize);
}

} // namespace assay::kneron

// SPDX-License-Identifier: GPL-3.0-only
#include "core/runtime/inputs.h"

#include "core/base/text.h"
#include "core/runtime/types.h"

#include <algorithm>
#include <cctype>
#include <set>

namespace assay::runtime {
namespace {

using Layers = std::vector<tensors::Layer>;

/// What is left of a name in any file's name.
std::string lettersOf(std::string_view name)
{
    std::string letters = lowerCase(name);
    std::erase_if(letters, [](unsigned char letter) { return letter < 0x80 && std::isalnum(letter) == 0; });
    return letters;
}

const tensors::Layer* layerNamed(const Layers& layers, const std::string& input)
{
    auto found = std::ranges::find(layers, input, &tensors::Layer::name);
    const auto isAlike = [letters = lettersOf(input)](const auto& layer) { return lettersOf(layer.name) == letters; };
    if (found == layers.end() && std::ranges::count_if(layers, isAlike) == 1) {
        found = std::ranges::find_if(layers, isAlike);
    }
    return found == layers.end() ? nullptr : &*found;
}

/// The model's inputs, in its order and under its names; nothing if one is lacking.
std::optional<Layers> inputsAmong(const graph::Model& model, const Layers& layers)
{
    const std::vector<std::string>& inputs = model.graph().inputs;
    Layers taken;
    taken.reserve(inputs.size());
    for (const std::string& input : inputs) {
        const tensors::Layer* layer =
            inputs.size() == 1 && layers.size() == 1 ? layers.data() : layerNamed(layers, input);
        if (layer == nullptr) {
            return std::nullopt;
        }
        taken.emplace_back(*layer).name = input;
    }
    return taken;
}

bool fitsDeclared(const graph::Shape& declared, const tensors::Shape& shape)
{
    return std::ranges::equal(declared, shape,
                              [](std::int64_t fixed, std::int64_t size) { return fixed < 0 || fixed == size; });
}

/// A flat layer takes the declared shape, and one that lacks the batch axis gains it.
tensors::Layer fitted(const graph::Model& model, tensors::Layer layer)
{
    const graph::Value& declared = model.graph().value(layer.name);
    const auto type = typeOfOnnxName(declared.type);
    if (!layer.source || !type) {
        throwFailure("the input {} cannot be used: {}", layer.name,
                     type ? layer.problem : "the model takes no tensor of numbers there");
    }
    if (declared.shape && !fitsDeclared(*declared.shape, layer.shape)) {
        tensors::Shape shape = layer.shape;
        shape.insert(shape.begin(), 1);
        if (layer.shape.size() <= 1 && std::ranges::count(*declared.shape, graph::openSize) <= 1) {
            shape = tensors::fitShape(*declared.shape, layer.count()).value_or(shape);
        }
        if (!fitsDeclared(*declared.shape, shape)) {
            throwFailure("the input {} has the shape {}, but {} takes {}{}", layer.name,
                         tensors::formatShape(layer.shape), model.path().string(),
                         tensors::formatShape(*declared.shape),
                         graph::isFixed(*declared.shape) ? "" : ", where -1 is any length");
        }
        layer.shape = shape;
    }
    return converted(std::move(layer), *type);
}

/// How many inputs of batch size 1 are stacked in the layers, for a model that takes one at a time.
std::int64_t stackedIn(const graph::Model& model, const Layers& layers)
{
    std::set<std::int64_t> counts;
    for (const tensors::Layer& layer : layers) {
        const graph::Shape declared = model.graph().value(layer.name).shape.value_or(graph::Shape());
        const bool stacks = declared.size() > 1 && declared.size() == layer.shape.size() && declared.front() == 1;
        counts.insert(stacks && layer.source ? layer.shape.front() : 1);
    }
    return counts.size() == 1 ? std::max<std::int64_t>(*counts.begin(), 1) : 1;
}

tensors::Layer rowOf(const tensors::Layer& stack, std::int64_t row)
{
    tensors::Layer layer = stack;
    layer.shape.front() = 1;
    layer.source = [stack, row, size = layer.count() * sizeOf(layer.type)](Progress& progress) {
        return tensors::slice(stack.open(progress), row * size, size);
    };
    return layer;
}

void addFeeds(const graph::Model& model, const std::string& name, const Layers& inputs, std::vector<Feed>& feeds)
{
    const std::int64_t count = stackedIn(model, inputs);
    for (std::int64_t row = 0; row < count; ++row) {
        Feed& feed = feeds.emplace_back(Feed{count == 1 ? name : fmt::format("{}-{}", name, row)});
        for (const tensors::Layer& layer : inputs) {
            feed.layers.push_back(fitted(model, count == 1 ? layer : rowOf(layer, row)));
        }
    }
}

[[noreturn]] void throwLackingInput(const graph::Model& model, const Layers& layers, const std::string& where)
{
    const std::vector<std::string>& inputs = model.graph().inputs;
    const auto lacking = std::ranges::find_if(inputs, [&](const auto& name) { return !layerNamed(layers, name); });
    std::vector<std::string> names(layers.size());
    std::ranges::transform(layers, names.begin(), &tensors::Layer::name);
    throwFailure("{} takes the input \"{}\", which is not in {}. The nearest name there is \"{}\".",
                 model.path().string(), *lacking, where, nearestName(*lacking, names));
}

/// The runs of the file's first runner, each as a feed that may lack inputs. None if it is a folder of dumps.
std::vector<Feed> runsIn(const graph::Model& model, const fs::path& path, const tensors::OpenOptions& raw,
                         Progress& progress)
{
    auto dump = tensors::openDump(path, raw, progress);
    if (const auto& inputs = model.graph().inputs; !dump && dump.error().needsType && inputs.size() == 1) {
        dump = tensors::openDump(path, {typeOfOnnxName(model.graph().value(inputs.front()).type), raw.shape}, progress);
    }
    progress.stopIfCancelled();
    if (std::error_code unknown; fs::is_directory(path, unknown) && !(dump && inputsAmong(model, dump->layers))) {
        return {};
    }
    if (!dump) {
        throw Failure(dump.error());
    }
    const std::string stem = (path.has_filename() ? path : path.parent_path()).stem().string();
    if (dump->runs.size() <= 1) {
        return {{stem, dump->layers}};
    }
    std::vector<Feed> runs;
    for (const tensors::Run& run : dump->runs) {
        if (run.runner == dump->runs.front().runner) {
            runs.push_back({fmt::format("{}-{}", stem, run.iteration), orThrow(selectRun(*dump, run.name())).layers});
        }
    }
    return runs;
}

std::vector<fs::path> visibleEntries(const fs::path& folder)
{
    std::vector<fs::path> entries;
    std::error_code error;
    for (const fs::path& entry : fs::directory_iterator(folder, error)) {
        if (!entry.filename().string().starts_with('.')) {
            entries.push_back(entry);
        }
    }
    if (entries.empty()) {
        throw Failure({.cause = error ? error.message() : "it holds no inputs", .file = folder.string()});
    }
    std::ranges::sort(entries,
                      [](const fs::path& a, const fs::path& b) { return naturalLess(a.string(), b.string()); });
    return entries;
}

void readFeeds(const graph::Model& model, const std::vector<fs::path>& files, const tensors::OpenOptions& raw,
               bool openFolders, std::vector<Feed>& feeds, Progress& progress)
{
    Layers loose;
    std::vector<std::string> looseFiles;
    for (const fs::path& file : files) {
        const std::vector<Feed> runs = runsIn(model, file, raw, progress);
        if (runs.empty() && openFolders) {
            readFeeds(model, visibleEntries(file), raw, false, feeds, progress);
        } else if (runs.empty()) {
            throw Failure({.cause = "it does not hold the model's inputs by name", .file = file.string()});
        }
        for (const Feed& run : runs) {
            if (const auto inputs = inputsAmong(model, run.layers)) {
                orThrow(guarded([&] { addFeeds(model, run.name, *inputs, feeds); }), file);
            } else {
                loose.insert(loose.end(), run.layers.begin(), run.layers.end());
                looseFiles.push_back(file.string());
            }
        }
    }
    if (!looseFiles.empty()) {
        const auto inputs = inputsAmong(model, loose);
        if (!inputs) {
            throwLackingInput(model, loose, join(looseFiles, " or "));
        }
        for (const std::string& input : model.graph().inputs) {
            if (std::ranges::count(loose, input, &tensors::Layer::name) > 1) {
                throwFailure("The input \"{}\" is in several files, none of which has all inputs. Put each set of "
                             "inputs in one file or folder.",
                             input);
            }
        }
        orThrow(guarded([&] { addFeeds(model, "input", *inputs, feeds); }), looseFiles.front());
    }
}

} // namespace

Result<std::vector<Feed>> makeFeeds(const graph::Model& model, const InputChoice& choice, Progress& progress)
{
    return guarded([&] {
        std::vector<Feed> feeds;
        if (choice.files.empty() && !choice.seed) {
            throw Failure({.cause = fmt::format("{} is a model, and needs inputs to run on.", model.path().string()),
                           .advice = "Name a dump that has them (--input), or use random ones (--random-input 1)."});
        }
        if (choice.seed) {
            feeds.push_back(randomFeed(model, *choice.seed, choice.sizes));
        }
        readFeeds(model, choice.files, choice.raw, true, feeds, progress);
        std::set<std::string> names;
        for (Feed& feed : feeds) {
            const std::string stem = feed.name;
            for (int number = 2; !names.insert(feed.name).second; ++number) {
                feed.name = fmt::format("{}-{}", stem, number);
            }
        }
        return feeds;
    });
}

Result<Feed> feedFrom(const graph::Model& model, const Feed& layers, const fs::path& source)
{
    return guarded([&] {
        auto inputs = inputsAmong(model, layers.layers);
        if (!inputs) {
            throwLackingInput(model, layers.layers, source.string());
        }
        for (tensors::Layer& layer : *inputs) {
            layer = orThrow(guarded([&] { return fitted(model, layer); }), source);
        }
        return Feed{layers.name, std::move(*inputs)};
    });
}

} // namespace assay::runtime

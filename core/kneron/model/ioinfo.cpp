// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/model/ioinfo.h"

#include "core/base/text.h"
#include "core/kneron/folders.h"
#include "core/kneron/model/json_values.h"
#include "core/kneron/names.h"

#include <nlohmann/json.hpp>

namespace assay::kneron {
namespace {

bool isIoinfo(const Json& json)
{
    const Json* inputs = member(json, "input");
    const Json* outputs = member(json, "output");
    return inputs && inputs->is_array() && outputs && outputs->is_array();
}

void addQuantisation(const RadixFile& radix, const std::string& name, const TensorInfo& tensor, Json& item,
                     std::vector<std::string>& notes)
{
    const auto quantisation = radix.of(tensor);
    if (!quantisation) {
        notes.push_back(quantisation.error().message());
        return;
    }
    item["bitw"] = quantisation->bits;
    item["radix"] = quantisation->radix;
    item["scale"] = quantisation->scale;
    if (quantisation->bits == 15) {
        notes.push_back(fmt::format("\"{}\" has the simulator's 15 bits. The compiler's ioinfo gives such a tensor 16 "
                                    "bits and a radix that is one higher.",
                                    name));
    }
}

Json interfaceItems(const std::vector<std::string>& names, const Description& description,
                    std::vector<std::string>& notes)
{
    Json items = Json::array();
    for (const std::string& name : names) {
        const TensorInfo& tensor = description.shapes->tensor(name);
        Json& item = items.emplace_back();
        item["name"] = flatName(name);
        if (description.radix) {
            addQuantisation(*description.radix, name, tensor, item, notes);
        }
        if (tensor.shape) {
            item["ch_dim"] = tensor.statedChannelAxis.value_or(tensor.channelAxis.value_or(-1));
            item["onnx_shape"] = *tensor.shape;
            item["shape"] = tensor.hardwareShape;
            item["ndim"] = tensor.hardwareShape.size();
        } else {
            notes.push_back(fmt::format("{} gives no shape for \"{}\".", description.shapeFile.string(), name));
        }
    }
    return items;
}

IoInfo derivedIoinfo(const Description& description)
{
    IoInfo info{.notes = description.problems};
    Json json;
    json["input"] = interfaceItems(description.shapes->inputs, description, info.notes);
    json["output"] = interfaceItems(description.shapes->outputs, description, info.notes);
    if (!description.radix) {
        info.notes.emplace_back("Without a radix file (radix.json), bitw, radix and scale are left out.");
    }
    info.text = formatJson(json);
    return info;
}

IoInfo storedIoinfo(const Description& description)
{
    const auto json = parseJson(*description.ioinfo);
    if (!json || !isIoinfo(*json)) {
        throw Failure({.cause = fmt::format("its ioinfo.json cannot be used: {}",
                                            json ? R"(it lacks the lists "input" and "output")" : json.error().cause),
                       .file = description.shapeFile.string()});
    }
    return {formatJson(*json), description.problems};
}

/// "net.onnx.json" for net.onnx, or else the only one that is named after another stage, such as "net.quan.onnx.json".
fs::path radixFileBeside(const fs::path& model)
{
    if (fs::path own = model.string() + ".json"; isFile(own)) {
        return own;
    }
    auto files = listIfPossible(fullPath(model).parent_path()).files;
    std::erase_if(files, [&](const fs::path& file) {
        return !file.native().ends_with(".onnx.json") ||
               modelBaseName(file.stem().string()) != modelBaseName(model.filename().string());
    });
    return files.size() == 1 ? files[0] : fs::path();
}

/// A model that is named by itself may be any model, so only a radix file that carries its name is taken for its own.
Description describeModelFile(const fs::path& file, NamedFiles named)
{
    named.shapes = file;
    const std::string extension = lowerCase(file.extension().string());
    const bool isModel = extension == ".onnx" || extension == ".bie";
    if (isModel && named.radix.empty()) {
        named.radix = radixFileBeside(file);
    }
    Description description = describeModel(fullPath(file).parent_path(), named);
    if (isModel && named.radix.empty()) {
        description.radix.reset();
        description.problems.clear();
    }
    return description;
}

} // namespace

Result<IoInfo> ioinfoOf(const fs::path& path, const NamedFiles& named)
{
    return guarded([&] {
        if (equalsIgnoringCase(path.extension().string(), ".json") && isFile(path)) {
            if (const Json json = readJsonFile(path); isIoinfo(json)) {
                return IoInfo{formatJson(json)};
            }
        }
        const Description description = isFolder(path) ? describeModel(path, named) : describeModelFile(path, named);
        if (!description.shapes && description.problems.empty()) {
            throwFailure("{} has neither a shape file (SnrShapeInfo.json) nor a model that carries its name.",
                         path.string());
        }
        if (!description.shapes) {
            throwFailure("{}", join(description.problems, " "));
        }
        return description.ioinfo && named.radix.empty() ? storedIoinfo(description) : derivedIoinfo(description);
    });
}

} // namespace assay::kneron

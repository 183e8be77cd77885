// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/formats/format.h"
#include "core/tensors/pickle/layers.h"

namespace assay::tensors {
namespace {

bool isPickle(const Input& input)
{
    return input.head.size() > 2 && input.head[0] == '\x80' && input.head[1] >= 2 && input.head[1] <= 5;
}

Dump readPickle(const Input& input)
{
    Dump dump{.format = "pickle"};
    const pickle::Pickle content = pickle::load(input.bytes, 0, input.progress);
    pickle::addLayers(dump, {}, content, {}, input.progress);
    if (content.end < input.bytes->size()) {
        dump.notes.push_back(
            fmt::format("Read only the first pickle; {} more bytes follow it.", input.bytes->size() - content.end));
    }
    return dump;
}

} // namespace

const Format pickleFormat{".pkl .pickle", isPickle, readPickle};

} // namespace assay::tensors

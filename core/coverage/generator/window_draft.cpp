// SPDX-License-Identifier: GPL-3.0-only
#include "core/coverage/generator/window_draft.h"

namespace assay::coverage {
namespace {

/// A window's way along one axis.
struct Sweep {
    std::int64_t kernel = 1;
    std::int64_t stride = 1;
    std::int64_t before = 0;
    std::int64_t after = 0;
    std::int64_t dilation = 1;

    /// The size of the result; 0 if the window does not fit.
    std::int64_t positions(std::int64_t size, bool roundUp) const
    {
        const auto room = size + before + after - (kernel - 1) * dilation - 1;
        return room < 0 ? 0 : (room + (roundUp ? stride - 1 : 0)) / stride + 1;
    }

    /// Runtimes refuse a pooling whose padding is as wide as its kernel, and disagree about a window with no element.
    bool suitsPooling(std::int64_t size, bool roundUp) const
    {
        for (std::int64_t position = 0; position < positions(size, roundUp); ++position) {
            bool touches = false;
            for (std::int64_t tap = 0; tap < kernel; ++tap) {
                const auto at = position * stride + tap * dilation - before;
                touches = touches || (at >= 0 && at < size);
            }
            if (!touches) {
                return false;
            }
        }
        return before < kernel && after < kernel;
    }
};

/// Draws until the window fits, which a kernel of 1 without padding always does.
Sweep randomSweep(Operator op, std::int64_t size, bool roundUp, Random& random)
{
    const bool pooling = op == Operator::MaxPool || op == Operator::AveragePool;
    while (true) {
        // AveragePool has no dilation in opset 17.
        const Sweep sweep{random.between(1, bounds::kernel), random.between(1, bounds::stride),
                          random.between(0, bounds::padding), random.between(0, bounds::padding),
                          op == Operator::AveragePool ? 1 : random.between(1, bounds::dilation)};
        const auto positions = sweep.positions(size, roundUp);
        if (positions >= 1 && positions <= bounds::size && (!pooling || sweep.suitsPooling(size, roundUp))) {
            return sweep;
        }
    }
}

Window draftWindow(Draft& draft, const Shape& input, bool roundUp, Random& random)
{
    const std::size_t axes = input.size() - 2;
    Window window{.pads = Integers(2 * axes)};
    for (std::size_t i = 0; i < axes; ++i) {
        const auto sweep = randomSweep(draft.op, input[i + 2], roundUp, random);
        window.kernel.push_back(sweep.kernel);
        window.strides.push_back(sweep.stride);
        window.dilations.push_back(sweep.dilation);
        window.pads[i] = sweep.before;
        window.pads[i + axes] = sweep.after;
        draft.result[i + 2] = sweep.positions(input[i + 2], roundUp);
    }
    draft.attributes["kernel_shape"] = graph::Attribute::ofIntegers(window.kernel);
    draft.attributes["strides"] = graph::Attribute::ofIntegers(window.strides);
    draft.attributes["pads"] = graph::Attribute::ofIntegers(window.pads);
    if (draft.op != Operator::AveragePool) {
        draft.attributes["dilations"] = graph::Attribute::ofIntegers(window.dilations);
    }
    return window;
}

} // namespace

void draftConvolution(Draft& draft, const Shape& input, Random& random)
{
    auto groups = draft.op == Operator::Conv2d ? random.between(1, input[1]) : 1;
    groups = input[1] % groups == 0 ? groups : 1;
    const auto channels = draft.result[1] = groups * random.between(1, bounds::size / groups);
    const auto window = draftWindow(draft, input, false, random);
    Shape weight{channels, input[1] / groups};
    weight.insert(weight.end(), window.kernel.begin(), window.kernel.end());
    draft.parameters = {{weight}};
    draft.attributes["group"] = graph::Attribute::ofInteger(groups);
    draft.signature = window.signature(input, {channels, groups});
}

void draftPooling(Draft& draft, const Shape& input, Random& random)
{
    const auto roundUp = random.between(0, 1);
    const auto countsPadding = draft.op == Operator::AveragePool ? random.between(0, 1) : 0;
    draft.attributes["ceil_mode"] = graph::Attribute::ofInteger(roundUp);
    if (draft.op == Operator::AveragePool) {
        draft.attributes["count_include_pad"] = graph::Attribute::ofInteger(countsPadding);
    }
    draft.signature = draftWindow(draft, input, roundUp != 0, random).signature(input, {roundUp, countsPadding});
}

} // namespace assay::coverage

// SPDX-License-Identifier: GPL-3.0-only
#include "core/example/example_network.h"

#include <QFloat16>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

namespace assay::example {
namespace {

using Colour = std::array<float, 3>;

/// A sun, hills and a house, for x and y between 0 and 1.
Colour sceneAt(float x, float y)
{
    const auto within = [&](float left, float top, float right, float bottom) {
        return x > left && x < right && y > top && y < bottom;
    };
    if (within(0.23F, 0.66F, 0.33F, 0.86F) || within(0.39F, 0.6F, 0.49F, 0.71F)) {
        return {0.1F, 0.15F, 0.35F};
    }
    if (within(0.16F, 0.52F, 0.56F, 0.86F)) {
        return {0.95F, 0.9F, 0.8F};
    }
    if (y <= 0.52F && y > 0.26F + std::abs(x - 0.36F)) {
        return {0.75F, 0.15F, 0.1F};
    }
    if (std::hypot(x - 0.77F, y - 0.23F) < 0.13F) {
        return {1.0F, 0.85F, 0.2F};
    }
    if (y > 0.68F + 0.07F * std::sin(7 * x)) {
        return {0.15F, 0.5F + 0.12F * std::sin(45 * (y + 0.4F * x)), 0.15F};
    }
    return {0.3F + 0.4F * y, 0.55F + 0.3F * y, 0.95F};
}

FeatureMap picture()
{
    constexpr int size = 96;
    FeatureMap map{"input", {1, 3, size, size}};
    for (int channel = 0; channel < 3; ++channel) {
        for (int i = 0; i < size * size; ++i) {
            const auto [row, column] = std::div(i, size);
            float sum = 0;
            for (const float down : {0.25F, 0.75F}) {
                for (const float across : {0.25F, 0.75F}) {
                    sum += sceneAt((float(column) + across) / size, (float(row) + down) / size).at(channel);
                }
            }
            map.values.push_back(sum / 2 - 1);
        }
    }
    return map;
}

/// Runs layers one after another, and keeps their outputs.
class Network {
public:
    explicit Network(Variant variant) : m_variant(variant)
    {
        if (variant == Variant::Quantised || variant == Variant::Device) {
            m_calibration = runNetwork(Variant::Reference);
        }
        keep(picture());
    }

    const std::vector<FeatureMap>& outputs() const { return m_outputs; }

    /// 3 by 3, with the edge repeated.
    void convolve(const std::string& name, int channels)
    {
        const FeatureMap& in = m_outputs.back();
        const int size = in.shape[2];
        FeatureMap out{name, {1, channels, size, size}, std::vector<float>(channels * size * size), "Conv", {in.name}};
        const std::vector<float> weights = drawWeights(out, 9 * in.shape[1]);
        const bool faulty = (m_variant == Variant::Converted || m_variant == Variant::Device) && name == faultyLayer;
        for (int to = 0; to < channels; ++to) {
            const float gain = faulty && to == faultyChannel ? faultyGain : 1;
            for (int from = 0; from < in.shape[1]; ++from) {
                for (int tap = 0; tap < 9; ++tap) {
                    const float weight = weights[(to * in.shape[1] + from) * 9 + tap] * gain;
                    for (int y = 0; y < size; ++y) {
                        const float* row = &in.values[(from * size + std::clamp(y + tap / 3 - 1, 0, size - 1)) * size];
                        for (int x = 0; x < size; ++x) {
                            out.values[(to * size + y) * size + x] +=
                                weight * row[std::clamp(x + tap % 3 - 1, 0, size - 1)];
                        }
                    }
                }
            }
        }
        keep(std::move(out));
    }

    /// A leaky ReLU, so that no channel of the untrained network dies.
    void activate(const std::string& name)
    {
        const FeatureMap& in = m_outputs.back();
        FeatureMap out{name, in.shape, in.values, "LeakyRelu", {in.name}};
        for (float& value : out.values) {
            value = std::max(value, leakySlope * value);
        }
        keep(std::move(out));
    }

    /// Adds the output from `back` layers before the last.
    void addShortcut(const std::string& name, std::size_t back)
    {
        const FeatureMap& in = m_outputs.back();
        const FeatureMap& earlier = m_outputs[m_outputs.size() - 1 - back];
        FeatureMap out{name, in.shape, in.values, "Add", {in.name, earlier.name}};
        std::ranges::transform(out.values, earlier.values, out.values.begin(), std::plus());
        keep(std::move(out));
    }

    /// Averages squares of `window` by `window`.
    void pool(const std::string& name, int window)
    {
        const FeatureMap& in = m_outputs.back();
        const int size = in.shape[2] / window;
        FeatureMap out{name,
                       {1, in.shape[1], size, size},
                       std::vector<float>(in.shape[1] * size * size),
                       "AveragePool",
                       {in.name}};
        out.window = window;
        for (int i = 0; i < std::ssize(in.values); ++i) {
            const auto [row, column] = std::div(i, in.shape[3]);
            out.values[row / window * size + column / window] += in.values[i] / float(window * window);
        }
        keep(std::move(out));
    }

    void dense(const std::string& name, int features)
    {
        const std::vector<float>& in = m_outputs.back().values;
        FeatureMap out{name, {1, features}, std::vector<float>(features), "Gemm", {m_outputs.back().name}};
        const std::vector<float> weights = drawWeights(out, int(in.size()));
        auto weight = weights.begin();
        for (float& sum : out.values) {
            for (const float value : in) {
                sum += *weight++ * value;
            }
        }
        keep(std::move(out));
    }

private:
    float rounded(float value) const { return m_variant == Variant::Converted ? float(qfloat16(value)) : value; }

    /// Gives the layer its weights, and returns them as this variant has them.
    std::vector<float> drawWeights(FeatureMap& layer, int inputs)
    {
        layer.weights.resize(std::size_t(layer.shape[1]) * inputs);
        for (float& weight : layer.weights) {
            // He's uniform initialisation. The standard's distributions differ between libraries, so none is used.
            weight = (float(m_random() % 20001) / 10000 - 1) * std::sqrt(6 / float(inputs));
        }
        const std::vector<float> scales = weightScales(layer.weights, layer.shape[1]);
        std::vector<float> weights = layer.weights;
        for (std::size_t i = 0; i < weights.size(); ++i) {
            const float scale = scales[i / inputs];
            weights[i] = m_calibration.empty() ? rounded(weights[i]) : std::nearbyint(weights[i] / scale) * scale;
        }
        return weights;
    }

    void keep(FeatureMap map)
    {
        if (m_calibration.empty()) {
            std::ranges::transform(map.values, map.values.begin(), [&](float value) { return rounded(value); });
        } else {
            const Codes codes = codesFor(m_calibration[m_outputs.size()].values);
            const auto zero = float(codes.zeroPoint);
            for (float& value : map.values) {
                value = (std::clamp(std::nearbyint(value / codes.scale) + zero, -128.0F, 127.0F) - zero) * codes.scale;
            }
        }
        m_outputs.push_back(std::move(map));
    }

    Variant m_variant;
    /// The reference's layers, if this variant is quantised.
    std::vector<FeatureMap> m_calibration;
    std::mt19937 m_random{7};
    std::vector<FeatureMap> m_outputs;
};

} // namespace

Codes codesFor(const std::vector<float>& values)
{
    const float low = std::min(0.0F, std::ranges::min(values));
    const float scale = (std::max(0.0F, std::ranges::max(values)) - low) / 255;
    return {scale, -128 - int(std::nearbyint(low / scale))};
}

std::vector<float> weightScales(const std::vector<float>& weights, int channels)
{
    std::vector<float> scales(channels);
    for (std::size_t i = 0; i < weights.size(); ++i) {
        float& scale = scales[i * channels / weights.size()];
        scale = std::max(scale, std::abs(weights[i]) / 127);
    }
    return scales;
}

std::vector<FeatureMap> runNetwork(Variant variant)
{
    Network network(variant);
    network.convolve("stem/conv", 16);
    network.activate("stem/relu");
    network.pool("stem/pool", 2);
    for (const std::string block : {"block1", "block2", "block3"}) {
        network.convolve(block + "/conv1", 16);
        network.activate(block + "/relu1");
        network.convolve(block + "/conv2", 16);
        network.addShortcut(block + "/add", 3);
        network.activate(block + "/relu2");
    }
    network.pool("neck/pool", 2);
    network.convolve("neck/conv", 32);
    network.activate("neck/relu");
    network.pool("head/pool", 24);
    network.dense("head/logits", 40);
    return network.outputs();
}

} // namespace assay::example

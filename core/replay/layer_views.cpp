// SPDX-License-Identifier: GPL-3.0-only
#include "core/replay/layer_views.h"

#include "core/runtime/types.h"

#include <cstring>

namespace assay::replay {
namespace {

class ChangedBytes final : public tensors::BytesView {
public:
    ChangedBytes(tensors::BytesPtr floats, Change change) : BytesView(std::move(floats)), m_change(std::move(change)) {}

    std::uint64_t size() const override { return base().size(); }

private:
    void readRange(std::uint64_t offset, void* into, std::size_t count) const override
    {
        std::vector<float> values(count / sizeof(float));
        base().read(offset, values.data(), count);
        m_change(offset / sizeof(float), values);
        std::memcpy(into, values.data(), count);
    }

    Change m_change;
};

} // namespace

tensors::Layer changed(const tensors::Layer& layer, std::function<Change(Progress&)> prepare)
{
    const tensors::Layer floats = runtime::converted(layer, tensors::ElementType::Float32);
    return {layer.name, floats.type, layer.shape, [floats, prepare = std::move(prepare)](Progress& progress) {
                return std::make_shared<ChangedBytes>(floats.open(progress), prepare(progress));
            }};
}

tensors::Layer laidOver(const tensors::Layer& reference, const tensors::Layer& stored, const tensors::Axes& permutation)
{
    tensors::Layer layer = stored;
    layer.shape = reference.shape;
    if (!permutation.empty()) {
        layer.source = [reference, stored, permutation](Progress& progress) {
            return orThrow(compare::LayerPair::open(reference, stored, permutation, progress)).candidate().bytes;
        };
    }
    return layer;
}

void forEachStretch(const tensors::Layer& layer, Progress& progress,
                    const std::function<void(std::uint64_t, std::span<const float>)>& take)
{
    constexpr std::uint64_t stretch = 32 << 10;
    const tensors::BytesPtr bytes = runtime::converted(layer, tensors::ElementType::Float32).open(progress);
    std::vector<float> values;
    for (std::uint64_t first = 0; first < layer.count(); first += stretch) {
        progress.stopIfCancelled();
        values.resize(std::min(stretch, layer.count() - first));
        bytes->read(first * sizeof(float), values.data(), values.size() * sizeof(float));
        take(first, values);
    }
}

} // namespace assay::replay

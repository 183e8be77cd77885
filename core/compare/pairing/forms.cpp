// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/pairing/forms.h"

#include "core/base/text.h"
#include "core/tensors/gather.h"

#include <algorithm>
#include <numeric>

namespace assay::compare {
namespace {

using tensors::Shape;

std::int64_t signedCount(std::span<const std::int64_t> lengths)
{
    return std::accumulate(lengths.begin(), lengths.end(), std::int64_t{1}, std::multiplies());
}

std::int64_t roundedUp(std::int64_t length, std::int64_t multiple)
{
    return (length + multiple - 1) / multiple * multiple;
}

/// Hardware pads to a power of two. Any other excess is a different layer.
bool isPaddingOf(std::int64_t length, std::int64_t padded)
{
    for (std::int64_t multiple = 4; multiple <= 256 && padded > length; multiple *= 2) {
        if (roundedUp(length, multiple) == padded) {
            return true;
        }
    }
    return false;
}

Shape withoutOnes(Shape shape)
{
    std::erase(shape, 1);
    return shape;
}

/// The shape itself, and with axis 1 moved to the end or the last axis moved there.
std::vector<Shape> channelOrdersOf(const Shape& shape)
{
    std::vector<Shape> orders{shape};
    if (shape.size() >= 3) {
        orders.resize(3, shape);
        std::rotate(orders[1].begin() + 1, orders[1].begin() + 2, orders[1].end());
        std::rotate(orders[2].begin() + 1, orders[2].end() - 1, orders[2].end());
    }
    return orders;
}

void addPaddedForms(const Shape& plain, const Shape& stored, std::vector<Form>& forms)
{
    const bool flat = stored.size() == 1;
    for (const Shape& order : channelOrdersOf(plain)) {
        const Shape& base = flat ? order : stored;
        const int last = static_cast<int>(base.size()) - 1;
        // A batch of one may have been dropped, which puts the channels first.
        for (const int axis : {last, base.size() < order.size() ? 0 : 1}) {
            if (last < 1) {
                continue;
            }
            const std::int64_t others = signedCount(base) / base[axis];
            Form form{Form::Kind::Padded, base, axis, 0, signedCount(plain) / others};
            form.whole[axis] = signedCount(stored) / others;
            const bool fits =
                signedCount(form.whole) == signedCount(stored) && withoutOnes(form.shape()) == withoutOnes(order);
            const auto same = [&](const Form& other) { return other.whole == form.whole && other.axis == axis; };
            if (fits && isPaddingOf(form.length, form.whole[axis]) && std::ranges::none_of(forms, same)) {
                forms.push_back(std::move(form));
            }
        }
    }
}

void addBlockedForms(const Shape& plain, const Shape& stored, std::vector<Form>& forms)
{
    if (plain.size() != 4) {
        return;
    }
    for (const Shape& order : {plain, channelOrdersOf(plain)[2]}) {
        for (std::int64_t block = 4; block <= 64; block *= 2) {
            const std::int64_t padded = roundedUp(order[1], block);
            const Shape blocks{order[0], padded / block, order[2], order[3], block};
            if (stored == blocks || stored == Shape{signedCount(blocks)}) {
                forms.push_back({Form::Kind::Blocked, {order[0], padded, order[2], order[3]}, 1, 0, order[1], block});
            }
        }
    }
}

/// Tokens lie along the last axis but one.
void addTokenForm(const Shape& plain, const Shape& stored, std::vector<Form>& forms)
{
    const int axis = static_cast<int>(stored.size()) - 2;
    if (axis >= 0 && stored[axis] > 1 && stored.back() > 1) {
        Form form{Form::Kind::AllTokens, stored, axis, stored[axis] - 1, 1};
        if (withoutOnes(form.shape()) == withoutOnes(plain) || plain == Shape{signedCount(form.shape())}) {
            forms.push_back(std::move(form));
        }
    }
}

} // namespace

Shape Form::shape() const
{
    Shape part = whole;
    part[axis] = length;
    return part;
}

std::uint64_t Form::storedIndex(std::uint64_t index) const
{
    const std::uint64_t inner = signedCount(std::span(whole).subspan(axis + 1));
    const std::uint64_t along = index / inner / length * whole[axis] + first + index / inner % length;
    return (along / block * inner + index % inner) * block + along % block;
}

tensors::Layer Form::applyTo(const tensors::Layer& stored) const
{
    tensors::Layer layer = stored;
    layer.shape = shape();
    layer.channelAxis.reset();
    if (kind == Kind::AllTokens) {
        layer.conversion = fmt::format("the last of {} tokens", whole[axis]);
    } else if (kind == Kind::Blocked) {
        layer.conversion = fmt::format("channels out of blocks of {}", block);
    } else {
        layer.conversion = fmt::format("the first {} of {} along axis {}", length, whole[axis], axis);
    }
    layer.source = [stored, form = *this](Progress& progress) {
        const std::size_t size = sizeOf(stored.type);
        const Shape strides = tensors::stridesOf(form.whole);
        const std::int64_t inner = strides[form.axis];
        tensors::BytesPtr bytes = stored.open(progress);
        if (form.block > 1) {
            bytes = gather(bytes, size, {signedCount(form.whole) / inner / form.block, form.block, inner},
                           {inner * form.block, 1, form.block}, progress);
        }
        const std::uint64_t start = form.first * inner * size;
        return gather(slice(bytes, start, bytes->size() - start), size, form.shape(), strides, progress);
    };
    return layer;
}

std::vector<Form> possibleForms(const Shape& plain, const Shape& stored)
{
    std::vector<Form> forms;
    const std::int64_t count = signedCount(plain);
    if (count > 0 && signedCount(stored) >= count) {
        addPaddedForms(plain, stored, forms);
        addBlockedForms(plain, stored, forms);
        addTokenForm(plain, stored, forms);
    }
    return forms;
}

} // namespace assay::compare

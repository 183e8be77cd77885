// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/pickle/machine.h"

#include "core/base/limits.h"
#include "core/tensors/damage.h"

namespace assay::tensors::pickle {
namespace {

[[noreturn]] void throwMalformed(std::string_view wanted)
{
    throwDamage("it is damaged: the description of an array lacks {}", wanted);
}

} // namespace

std::string_view Value::calls() const
{
    return kind == Kind::Call && callee->kind == Kind::Global ? std::string_view(callee->text) : std::string_view();
}

const Value& Value::item(std::size_t place) const
{
    if (!isSequence() || place >= items.size()) {
        throwMalformed("one of its parts");
    }
    return *items[place];
}

const Value& Value::argument(std::size_t place) const
{
    if (arguments == nullptr) {
        throwMalformed("its arguments");
    }
    return arguments->item(place);
}

std::int64_t Value::asInteger() const
{
    if (kind != Kind::Integer && kind != Kind::Bool) {
        throwMalformed("a whole number");
    }
    return integer;
}

std::vector<std::int64_t> Value::asIntegers() const
{
    const Value& list = calls() == "torch.Size" ? argument(0) : *this;
    if (!list.isSequence()) {
        throwMalformed("a list of lengths");
    }
    if (list.items.size() > limits::rank) {
        throwFailure("it has {} axes, and the limit is {}", list.items.size(), limits::rank);
    }
    std::vector<std::int64_t> integers;
    integers.reserve(list.items.size());
    for (const Value* each : list.items) {
        integers.push_back(each->asInteger());
    }
    return integers;
}

std::string Pickle::textOf(const Value& value) const
{
    if (!value.isString() || std::ssize(value.text) == value.integer) {
        return value.text;
    }
    return file->read(value.offset, std::min<std::int64_t>(value.integer, UINT16_MAX));
}

} // namespace assay::tensors::pickle

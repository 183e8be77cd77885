// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/bytes.h"

#include <deque>
#include <vector>

/// A pickle as data. Its opcodes are followed to build a graph of plain values, in which a call is only the record
/// that a call was asked for. Nothing is imported, looked up or run.
namespace assay::tensors::pickle {

struct Value {
    enum class Kind { None, Bool, Integer, Float, Text, Bytes, List, Tuple, Dict, Global, Call, PersistentId, Other };

    Kind kind = Kind::None;
    /// Whether it has had items set by key, as a subclass of dict has.
    bool keyed = false;
    /// Whether a Call is of a class's __new__.
    bool constructs = false;
    /// For Text and Bytes, their size in the file.
    std::int64_t integer = 0;
    double real = 0;
    /// Where Text and Bytes lie in the file.
    std::uint64_t offset = 0;
    /// "module.name" for a Global. For Text and Bytes the content, but only if it is short.
    std::string text;
    /// Keys and values take turns in a Dict, and in a Call that is `keyed`.
    std::vector<Value*> items;
    /// Of a Call. `state` may be null. A PersistentId has only `arguments`.
    Value* callee = nullptr;
    Value* arguments = nullptr;
    Value* state = nullptr;

    bool isSequence() const { return kind == Kind::List || kind == Kind::Tuple; }
    bool isString() const { return kind == Kind::Text || kind == Kind::Bytes; }
    /// The name of what a Call calls; otherwise empty.
    std::string_view calls() const;

    /// These throw a Failure if the value is not of that form.
    const Value& item(std::size_t place) const;
    const Value& argument(std::size_t place) const;
    std::int64_t asInteger() const;
    std::vector<std::int64_t> asIntegers() const;
};

struct Pickle {
    BytesPtr file;
    const Value* root = nullptr;
    /// The offset after its last opcode.
    std::uint64_t end = 0;
    /// Owns all values. They may refer to each other in circles.
    std::unique_ptr<std::deque<Value>> values;

    /// The whole content of Text or Bytes that serves as a name.
    std::string textOf(const Value& value) const;
};

/// Reads the pickle of protocol 2 to 5 that starts at `offset`. Long strings stay in the file. Throws a Failure.
Pickle load(const BytesPtr& file, std::uint64_t offset, Progress& progress);

} // namespace assay::tensors::pickle

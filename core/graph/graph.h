// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// ONNX models as plain values.
namespace assay::graph {

using Integers = std::vector<std::int64_t>;
using Shape = Integers;
/// Stands in a Shape for a size that is symbolic or not known.
constexpr std::int64_t openSize = -1;

/// Whether no size is open.
bool isFixed(const Shape& shape);

/// What is known of a tensor.
struct Value {
    std::string type;           ///< NumPy's name, such as "float32"; empty if not known.
    std::optional<Shape> shape; ///< Nothing if not even the rank is known.
    bool constant = false;      ///< An initialiser, or the output of a Constant node.
    Integers integers;          ///< The content of a small integer constant.
    std::vector<float> floats;  ///< The content of a small float32 constant.
};

struct Graph;

/// An attribute of a node. One that holds a single item has it first in the list of its kind.
struct Attribute {
    enum class Kind { Integer, IntegerList, Float, FloatList, Text, Graph, Other };

    Kind kind = Kind::Other;
    Integers integers;
    std::vector<float> floats;
    std::string text;
    std::vector<Graph> graphs;

    static Attribute ofInteger(std::int64_t value);
    static Attribute ofIntegers(Integers values);
    static Attribute ofFloat(float value);
    static Attribute ofText(std::string value);
};

struct Node {
    std::string name; ///< May be empty.
    std::string op;   ///< Such as "Conv".
    /// Names of values. An optional input or output that is left out is an empty name.
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    std::map<std::string, Attribute, std::less<>> attributes;
    std::string domain; ///< Empty for ONNX's own operators.
    /// Values from outside that the node's subgraphs read. It depends on these as it does on its inputs.
    std::vector<std::string> captured;

    std::int64_t integer(std::string_view attribute, std::int64_t fallback) const;
    Integers integers(std::string_view attribute, const Integers& fallback = {}) const;
    std::string text(std::string_view attribute, const std::string& fallback = {}) const;
    /// The name of an input; empty if it is left out.
    const std::string& input(std::size_t position) const;
};

struct Graph {
    std::string name;
    std::int64_t opset = 17;         ///< The version of ONNX's own operators.
    std::vector<Node> nodes;         ///< In execution order, which is that of the file wherever the file's is valid.
    std::vector<std::string> inputs; ///< Without those that have an initialiser.
    std::vector<std::string> outputs;
    std::vector<std::string> initializers;
    std::map<std::string, Value, std::less<>> values;
    bool sizesAssumed = false; ///< Whether ReadOptions::assumedSize stood in for an open size.

    /// What is known of a value, which may be nothing.
    const Value& value(std::string_view valueName) const;
    /// For each value that a node makes, that node's position in `nodes`.
    std::map<std::string, std::size_t, std::less<>> producers() const;
};

} // namespace assay::graph

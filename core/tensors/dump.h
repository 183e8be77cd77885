// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/result.h"
#include "core/tensors/bytes.h"
#include "core/tensors/element_type.h"
#include "core/tensors/shape.h"

#include <optional>
#include <string>
#include <vector>

namespace assay::tensors {

/// One tensor of a dump: what it is, and how to get at its values. It holds none of them, and is cheap to copy.
struct Layer {
    std::string name;
    ElementType type = ElementType::Float32;
    Shape shape;
    /// Gives elementCount(shape) elements of `type`, in C order and in the machine's byte order.
    ByteSource source;
    /// Why the values cannot be read, if that is known from the start. `source` is then empty.
    std::string problem;

    /// If the values are the real values of fixed-point codes: how many bits a code has. Otherwise 0.
    int quantisedBits = 0;
    /// Where the channels lie, if the format says so.
    std::optional<int> channelAxis;
    /// An index into Dump::runs, if there are any.
    std::size_t run = 0;
    /// With quantisedBits, where one scale serves the whole layer: the distance between the values of two codes.
    std::optional<double> step;
    /// Whether the scale was fitted to the values of another dump.
    bool scaleFitted = false;
    /// For people, what was done to the stored values to give these, such as "dropped 8 channels of padding".
    std::string conversion;
    /// Whether it is text, which has no types, that starts with whole numbers only.
    bool wholeNumbers = false;

    std::uint64_t count() const { return elementCount(shape); }
    /// Calls `source` and checks the size of what it gives. Throws a Failure.
    BytesPtr open(Progress& progress) const;
};

/// A layer whose values are in memory. The shape must have as many elements as there are values.
Layer makeLayer(std::string name, Shape shape, std::span<const float> values);
Layer makeLayer(std::string name, Shape shape, std::span<const double> values);

/// One of the sets of layers in a file that holds several, as Polygraphy's do.
struct Run {
    std::string runner;
    int iteration = 0;

    /// "runner/0", which selectRun() takes.
    std::string name() const;
};

/// What the order of a dump's layers says about the order in which they were computed.
enum class Order {
    None,     ///< Nothing: the format sorts or scatters them.
    AsSaved,  ///< It is the writer's order, which is probably that of execution.
    Execution ///< It is known to be that of execution.
};

/// An index of the tensors in a file or folder. Other code may build one from layers of its own.
struct Dump {
    fs::path path;
    /// For people, such as "NumPy .npz".
    std::string format;
    Order order = Order::AsSaved;
    /// Names are unique within a run.
    std::vector<Layer> layers;
    std::vector<Run> runs;
    /// Sentences on what was skipped or assumed.
    std::vector<std::string> notes;
};

using DumpPtr = std::shared_ptr<const Dump>;

/// The dump with only one of its runs. `name` is "runner/iteration", a runner (for its first iteration), or empty (for
/// the first run). A dump without runs is returned as it is, if `name` is empty.
Result<Dump> selectRun(const Dump& dump, std::string_view name);

/// All values of a layer, in C order. Only for layers that are known to be small.
Result<std::vector<double>> readValues(const Layer& layer, Progress& progress);

} // namespace assay::tensors

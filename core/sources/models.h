// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/sources/request.h"

namespace assay::sources {

/// The ONNX models of a request, and what they add to its dumps. Every member throws a Failure.
class ModelSides {
public:
    ModelSides(const DumpRequest& request, Progress& progress);

    /// The request with a dump standing in for each side that is a model; nothing if all sides are models.
    std::optional<DumpRequest> dumpsToOpen() const;
    /// Runs the sides that are models, and gives `inputs` their dumps, the graph and the replay.
    void complete(compare::Inputs& inputs, Progress& progress) const;

private:
    std::optional<Role> firstDump() const;
    /// Returns the feeds.
    std::vector<runtime::Feed> runSides(compare::Inputs& inputs, Progress& progress) const;
    std::vector<runtime::Feed> feedsOf(const graph::Model& model, const compare::Inputs& inputs,
                                       Progress& progress) const;

    const DumpRequest& m_request;
    /// By Role; null for a dump.
    std::array<graph::ModelPtr, 3> m_sides;
    graph::ModelPtr m_reference;
    graph::ModelPtr m_candidate;
};

} // namespace assay::sources

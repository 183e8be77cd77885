// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/study.h"
#include "ui/modelgraph/graph_canvas.h"

namespace assay::ui::modelgraph {

enum class ErrorKind { Own, Inherited };

/// The diagram of a study's model, and which of its boxes is which layer.
class LayerDiagram {
public:
    /// The study must have a model.
    explicit LayerDiagram(featuremaps::StudyPtr study);

    const featuremaps::StudyPtr& study() const { return m_study; }
    const std::shared_ptr<const diagram::Diagram>& diagram() const { return m_diagram; }
    bool hasOwnErrors() const;

    std::optional<std::size_t> boxOf(std::size_t layer) const { return m_boxOf.at(layer); }
    /// Of several layers in one box, a suspect, or else the last that was compared.
    std::optional<std::size_t> layerOf(std::size_t box) const { return m_layerOf.at(box); }

    BoxLook lookOf(std::size_t box, ErrorKind kind) const;
    /// The boxes that have `text` in their operator or in a name, in any letter case.
    std::vector<std::size_t> search(const QString& text) const;

private:
    featuremaps::StudyPtr m_study;
    std::shared_ptr<const diagram::Diagram> m_diagram;
    std::vector<std::optional<std::size_t>> m_boxOf;
    std::vector<std::optional<std::size_t>> m_layerOf;
};

} // namespace assay::ui::modelgraph

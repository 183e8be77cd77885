// SPDX-License-Identifier: GPL-3.0-only
#include "ui/modelgraph/layer_diagram.h"

#include "ui/featuremaps/wording.h"
#include "ui/widgets/strings.h"

#include <cmath>
#include <unordered_map>

namespace assay::ui::modelgraph {

LayerDiagram::LayerDiagram(featuremaps::StudyPtr study) : m_study(std::move(study))
{
    const compare::Comparison& comparison = m_study->comparison;
    auto made = std::make_shared<diagram::Diagram>(diagram::boxesOf(*comparison.inputs.model));
    layOut(*made);
    m_diagram = made;
    std::unordered_map<std::string_view, std::size_t> boxes;
    for (std::size_t box = 0; box < made->boxes.size(); ++box) {
        for (const std::string& value : made->boxes[box].values) {
            boxes.emplace(value, box);
        }
    }
    const auto weight = [&](std::size_t layer) {
        return std::pair(comparison.diagnosis.suspectAt(layer) != nullptr,
                         comparison.layers[layer].status == compare::Status::Compared);
    };
    m_boxOf.resize(comparison.layers.size());
    m_layerOf.resize(made->boxes.size());
    for (std::size_t layer = 0; layer < comparison.layers.size(); ++layer) {
        if (const auto box = boxes.find(comparison.layers[layer].modelValue); box != boxes.end()) {
            m_boxOf[layer] = box->second;
            if (auto& shown = m_layerOf[box->second]; !shown || weight(layer) >= weight(*shown)) {
                shown = layer;
            }
        }
    }
}

bool LayerDiagram::hasOwnErrors() const
{
    return std::ranges::any_of(m_study->comparison.layers, [](const auto& layer) { return layer.own.has_value(); });
}

BoxLook LayerDiagram::lookOf(std::size_t index, ErrorKind kind) const
{
    // Float16 rounding lies near this, so a box stays white where nothing is worth a look.
    constexpr double soundDecibels = 60;
    const diagram::Box& box = m_diagram->boxes[index];
    BoxLook look{box.op.empty() ? QObject::tr("Input") : qs(box.op), qs(box.values.front())};
    QStringList lines{qs("%1: %2").arg(look.title, look.name)};
    if (const auto layerIndex = m_layerOf[index]) {
        const compare::LayerResult& layer = m_study->comparison.layers[*layerIndex];
        const bool own = kind == ErrorKind::Own;
        if (layer.status == compare::Status::Compared && (!own || layer.own)) {
            const compare::Figures& figures = own ? layer.own->figures : layer.figures;
            const double snr = figures.snr().value_or(INFINITY);
            look.figure = figures.strays() > 0 ? QObject::tr("NaN or Inf")
                          : std::isfinite(snr) ? QObject::tr("%1 dB").arg(snr, 0, 'f', 1)
                                               : featuremaps::decibelText(snr);
            look.severity = figures.strays() > 0 ? 1 : std::clamp(1 - snr / soundDecibels, 0.0, 1.0);
        }
        look.suspect = m_study->comparison.diagnosis.suspectAt(*layerIndex) != nullptr;
        lines += featuremaps::figurePhrases(layer);
    } else {
        lines += QObject::tr("Not in the reference's dump");
    }
    if (!box.nodeName.empty()) {
        lines += QObject::tr("Node %1").arg(qs(box.nodeName));
    }
    for (const std::size_t link : box.incoming) {
        if (const diagram::Link& each = m_diagram->links[link]; each.stub) {
            lines += QObject::tr("Also reads %1, far above").arg(qs(m_diagram->boxes[each.from].values.front()));
        }
    }
    look.toolTip = lines.join(u'\n');
    return look;
}

std::vector<std::size_t> LayerDiagram::search(const QString& text) const
{
    const auto holds = [&](const std::string& name) { return qs(name).contains(text, Qt::CaseInsensitive); };
    std::vector<std::size_t> found;
    for (std::size_t index = 0; !text.isEmpty() && index < m_diagram->boxes.size(); ++index) {
        if (const diagram::Box& box = m_diagram->boxes[index];
            holds(box.op) || holds(box.nodeName) || std::ranges::any_of(box.values, holds)) {
            found.push_back(index);
        }
    }
    return found;
}

} // namespace assay::ui::modelgraph

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/pairing/pairs_table.h"

#include "core/compare/layout.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"

#include <algorithm>
#include <array>

namespace assay::ui::featuremaps {
namespace {

using compare::LayerResult;

QString wayOf(const LayerResult& layer)
{
    const std::array ways{QObject::tr("no partner"),   QObject::tr("your choice"), QObject::tr("dequantised name"),
                          QObject::tr("same name"),    QObject::tr("file name"),   QObject::tr("only array"),
                          QObject::tr("similar name"), QObject::tr("values")};
    return layer.doubtful ? QObject::tr("doubtful") : ways.at(std::size_t(layer.matchedBy));
}

QString layoutOf(const LayerResult& layer)
{
    if (layer.status == compare::Status::SizeMismatch) {
        return QObject::tr("size differs");
    }
    return layer.candidate ? qs(compare::describePermutation(layer.permutation)) : QString();
}

std::vector<LayerColumn> pairColumns(const Study& study)
{
    const std::vector<LayerResult>& layers = study.comparison.layers;
    std::vector<LayerColumn> columns;
    const auto addText = [&](const QString& title, const QString& toolTip, QString (*text)(const LayerResult&)) {
        columns.push_back({title, toolTip, [&layers, text](std::size_t layer) { return text(layers[layer]); }});
    };
    addText(QObject::tr("Reference"), QObject::tr("The layer of the reference"),
            [](const auto& layer) { return qs(layer.name()); });
    addText(QObject::tr("Candidate"), QObject::tr("Its partner"),
            [](const auto& layer) { return layer.candidate ? qs(layer.candidate->name) : QString(); });
    addText(QObject::tr("Paired by"), QObject::tr("How the partner was found. A doubtful one may be the wrong layer."),
            wayOf);
    columns.back().role = [&layers](std::size_t layer, int role) {
        return layers[layer].doubtful && role == Qt::DecorationRole ? statusIcon(Status::Warning) : QVariant();
    };
    if (hasLikenesses(study)) {
        columns.push_back({QObject::tr("Likeness"), likenessToolTip(),
                           [&layers](std::size_t layer) { return likenessText(layers[layer].likeness); },
                           [&layers](std::size_t layer) { return layers[layer].likeness; }});
    }
    addText(QObject::tr("Layout"), QObject::tr("How the candidate's values are brought into the reference's order"),
            layoutOf);
    const auto snr = [&layers](std::size_t layer) {
        return layers[layer].status == compare::Status::Compared ? layers[layer].figures.snr() : std::nullopt;
    };
    columns.push_back({QObject::tr("SNR"), QObject::tr("The reference's energy over the error's; higher is better"),
                       [snr](std::size_t layer) { return decibelText(snr(layer)); }, snr});
    columns.push_back(shapeColumn(study.comparison, &LayerResult::reference));
    columns.push_back(shapeColumn(study.comparison, &LayerResult::candidate));
    columns.back().title = QObject::tr("Candidate's shape");
    if (std::ranges::any_of(layers, [](const LayerResult& layer) { return !conversionOf(layer).isEmpty(); })) {
        addText(QObject::tr("Read as"), QObject::tr("What was done to the stored values before they were compared"),
                conversionOf);
    }
    return columns;
}

} // namespace

TableKind pairsTable()
{
    return {QObject::tr("Pairs"),
            pairColumns,
            QObject::tr("Doubtful or not compared"),
            QObject::tr("Show only the layers whose partner may be wrong, or that lack a fitting one"),
            [](const Study& study, std::size_t layer) {
                const LayerResult& result = study.comparison.layers[layer];
                return result.doubtful || result.status != compare::Status::Compared;
            },
            2};
}

QString conversionOf(const LayerResult& layer)
{
    QStringList parts;
    if (layer.candidate && !layer.candidate->conversion.empty()) {
        parts << qs(layer.candidate->conversion);
    }
    if (!layer.reference->conversion.empty()) {
        parts << QObject::tr("the reference: %1").arg(qs(layer.reference->conversion));
    }
    return parts.join(qs("; "));
}

bool hasLikenesses(const Study& study)
{
    return std::ranges::any_of(study.comparison.layers,
                               [](const LayerResult& layer) { return layer.likeness.has_value(); });
}

QString likenessText(std::optional<double> likeness)
{
    return likeness ? QString::number(*likeness, 'f', 4) : QString();
}

QString likenessToolTip()
{
    return QObject::tr("The correlation of a sample of both layers: 1 for the same values, about 0 for unrelated ones");
}

} // namespace assay::ui::featuremaps

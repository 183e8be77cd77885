// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/pairing/pairing_pane.h"

#include "ui/featuremaps/pairing/pair_editor.h"
#include "ui/featuremaps/pairing/pairs_table.h"
#include "ui/featuremaps/table/layer_table.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QSplitter>

namespace assay::ui::featuremaps {
namespace {

/// Whether scales were given, or any was fitted for want of one.
bool takesScales(const compare::Comparison& comparison)
{
    return !comparison.options.scales.empty() ||
           std::ranges::any_of(comparison.layers, [](const compare::LayerResult& layer) {
               return layer.candidate != nullptr && (layer.reference->scaleFitted || layer.candidate->scaleFitted);
           });
}

} // namespace

template <typename Value>
QWidget* PairingPane::makeOption(const QString& name, const QString& toolTip, Value compare::Options::* field,
                                 const QStringList& texts, const std::vector<Value>& values)
{
    QComboBox* box = choiceBox(name, toolTip, texts);
    connect(box, &QComboBox::activated, this, [=, this](int item) {
        m_document.change([&](Settings& settings) { settings.options.*field = values[item]; });
    });
    connect(&m_document, &Document::settingsChanged, box, [=, this] {
        box->setCurrentIndex(
            int(std::find(values.begin(), values.end(), m_document.settings().options.*field) - values.begin()));
    });
    return widgetOf(row({plainLabel(name, TextStyle::Muted), box}));
}

PairingPane::PairingPane(Workspace& workspace, Document& document) : m_document(document)
{
    using compare::MatchMode;
    using compare::Options;
    using compare::OrderSource;
    const QString automatic = tr("automatic");
    QPushButton* save =
        button(tr("Save map…"), tr("Save all pairs, and the layouts that were set by hand, for assay-cli --map"),
               [&workspace, &document] {
                   workspace.exportText(qs("map.json"), tr("Maps (*.json)"), [study = document.study()](Progress&) {
                       return formatNameMap(mapOfPairs(study->comparison));
                   });
               });
    QPushButton* scales =
        button(tr("Load scales…"),
               tr("Take the scales of integer codes from columns of name, scale and zero point, or from JSON"),
               [this] { loadScales(); });
    QHBoxLayout* options = row(
        {makeOption(tr("Pair by"), tr("Automatic goes by names, and by values if names pair under half of the layers"),
                    &Options::match, {automatic, tr("names"), tr("values"), tr("equal names")},
                    {MatchMode::Auto, MatchMode::Names, MatchMode::Values, MatchMode::Exact}),
         makeOption(tr("Layouts"),
                    tr("Automatic transposes a candidate, or takes it out of padding or blocks, if its values then "
                       "agree better"),
                    &Options::findLayouts, {automatic, tr("as stored")}, {true, false}),
         makeOption(tr("Order"), tr("The dump whose layers are in the order of execution"), &Options::order,
                    {automatic, tr("reference's"), tr("candidate's")},
                    {std::nullopt, OrderSource::Reference, OrderSource::Candidate}),
         makeOption(tr("Channel axis"), tr("Where the channels of the reference's 4-D layers lie"),
                    &Options::channelAxis, {automatic, qs("0"), tr("1 (NCHW)"), qs("2"), tr("3 (NHWC)")},
                    {std::nullopt, 0, 1, 2, 3}),
         nullptr, scales,
         button(tr("Load map…"), tr("Take pairs from two columns of names, a JSON object or a saved map"),
                [this] { loadMap(); }),
         save});

    auto* table = new LayerTable(document, pairsTable());
    QVBoxLayout* layout = column();
    layout->addLayout(options);
    layout->addWidget(splitter(qs("pairing"), Qt::Horizontal, {table, new PairEditor(document)}, {62, 38}), 1);
    setLayout(layout);
    setMinimumWidth(740);
    setFocusProxy(table);
    connect(&document, &Document::studyChanged, scales,
            [&document, scales] { scales->setVisible(document.study() && takesScales(document.study()->comparison)); });
}

void PairingPane::loadMap()
{
    const QString path = chooseFile(this, tr("Load a map"));
    if (path.isEmpty()) {
        return;
    }
    Result<compare::NameMap> map = compare::readNameMap(toPath(path));
    if (!map) {
        emit failed(map.error());
        return;
    }
    m_document.change([&](Settings& settings) {
        // Decisions on layers that the file does not name stay.
        map->merge(settings.options.map);
        settings.options.map = std::move(*map);
    });
}

void PairingPane::loadScales()
{
    const QString path = chooseFile(this, tr("Load scales"));
    if (path.isEmpty()) {
        return;
    }
    if (Result<compare::Scales> scales = compare::readScales(toPath(path))) {
        m_document.change([&](Settings& settings) { settings.options.scales = std::move(*scales); });
    } else {
        emit failed(scales.error());
    }
}

} // namespace assay::ui::featuremaps

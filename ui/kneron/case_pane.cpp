// SPDX-License-Identifier: GPL-3.0-only
#include "ui/kneron/case_pane.h"

#include "core/base/text.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QComboBox>
#include <QHeaderView>
#include <QMenu>
#include <QTreeView>

#include <cmath>
#include <numeric>

namespace assay::ui::kneron {
namespace {

/// Each channel's SNR and fixed-point facts. `shown` is null for a table without rows.
std::vector<Column<std::size_t>> channelColumns(const ShownCasePtr& shown, std::size_t layer)
{
    const auto snr = [=](std::size_t channel) { return shown->layers[layer].pooled.channels[channel].snr(); };
    std::vector<Column<std::size_t>> columns{
        {CasePane::tr("Ch"), CasePane::tr("The channel"), [](std::size_t channel) { return QString::number(channel); },
         [](std::size_t channel) { return double(channel); }},
        {CasePane::tr("dB"), CasePane::tr("The channel's SNR"),
         [=](std::size_t channel) { return featuremaps::bareDecibelText(snr(channel)); }, snr,
         [=](std::size_t channel) { return snr(channel).value_or(-INFINITY); }}};
    const auto kinds =
        shown && !shown->found->layers[layer].quantisation ? std::vector<featuremaps::FactKind>() : factKinds();
    // The first of the facts, the bits, is the same for all channels.
    for (std::size_t kind = 1; kind < kinds.size(); ++kind) {
        const auto fact = [=](std::size_t channel) {
            return factsOf(shown->found->layers[layer], shown->layers[layer].pooled.channels[channel], channel)[kind];
        };
        columns.push_back({kinds[kind].title, kinds[kind].toolTip,
                           [=](std::size_t channel) { return fact(channel).text; },
                           [=](std::size_t channel) { return fact(channel).sortValue; }});
    }
    return columns;
}

} // namespace

CasePane::CasePane()
    : m_mode(stretchingChoiceBox(tr("Mode"), tr("Which fixed-point runs to compare with float"))),
      m_input(stretchingChoiceBox(tr("Input"), tr("Compare the runs of one input, or of all together"))),
      m_heading(new ElidedLabel(TextStyle::Muted, Qt::ElideMiddle)),
      m_channels(new ColumnModel<std::size_t>(this, channelColumns(nullptr, 0))),
      m_view(new QTreeView)
{
    setUpTable(m_view, tr("Fixed-point channels"));
    setEmptyText(m_view, tr("Select a layer that was compared to see its channels."));
    m_view->setModel(m_channels);
    m_view->setSortingEnabled(true);
    m_view->sortByColumn(1, Qt::AscendingOrder);
    // Every header would keep room for the arrow, and six columns have none to spare.
    m_view->header()->setSortIndicatorShown(false);
    setLayout(column({m_mode, widgetOf(row({m_input, makeFilesButton()})), m_heading, m_view}));

    connect(m_mode, &QComboBox::activated, this, [this](int index) {
        emit requested({m_shown->request.paths, m_shown->found->modes[index], {}, m_shown->request.files});
    });
    connect(m_input, &QComboBox::activated, this, [this] {
        assay::kneron::CaseRequest request = m_shown->request;
        request.input = m_input->currentData().toString().toStdString();
        emit requested(request);
    });
}

QWidget* CasePane::makeFilesButton()
{
    auto* menu = new QMenu(this);
    menu->addAction(tr("Choose the radix file…"), this, [this] {
        chooseFileFor(&assay::kneron::NamedFiles::radix, tr("Choose the radix file"), tr("Radix files (*.json)"));
    });
    menu->addAction(tr("Choose the shape file…"), this, [this] {
        chooseFileFor(&assay::kneron::NamedFiles::shapes, tr("Choose the shape file or the model"),
                      tr("Shape files and models (*.json *.bie *.onnx)"));
    });
    QAction* files = addCommand(this, tr("Files"), "file", {}, {});
    files->setToolTip(tr("Choose the radix file or the shape file, in place of the one that was found"));
    files->setMenu(menu);
    return actionButton(files, ButtonStyle::Flat);
}

void CasePane::chooseFileFor(fs::path assay::kneron::NamedFiles::* file, const QString& title, const QString& filter)
{
    if (const QString path = chooseFile(this, title, filter); m_shown && !path.isEmpty()) {
        assay::kneron::CaseRequest request = m_shown->request;
        request.files.*file = toPath(path);
        emit requested(request);
    }
}

void CasePane::setCase(ShownCasePtr shown)
{
    m_shown = std::move(shown);
    setVisible(m_shown != nullptr);
    showChoices();
    setLayer({});
}

void CasePane::showChoices()
{
    m_mode->clear();
    m_input->clear();
    if (!m_shown) {
        return;
    }
    const assay::kneron::TestCase& found = *m_shown->found;
    for (const std::string& mode : found.modes) {
        m_mode->addItem(qs(mode));
    }
    m_mode->setCurrentText(qs(found.mode));
    m_mode->setVisible(found.modes.size() > 1);
    if (found.inputs.size() > 1) {
        m_input->addItem(tr("All %1, pooled").arg(qs(counted(found.inputs.size(), "input"))), QString());
    }
    for (const std::string& input : found.inputs) {
        m_input->addItem(qs(input), qs(input));
    }
    m_input->setCurrentIndex(std::max(0, m_input->findData(qs(m_shown->request.input))));
}

void CasePane::setLayer(const QString& name)
{
    ShownCasePtr shown;
    std::size_t layer = 0;
    if (m_shown) {
        const auto& layers = m_shown->found->layers;
        layer = std::ranges::find(layers, name.toStdString(), &assay::kneron::LayerInfo::name) - layers.begin();
        shown = layer < layers.size() ? m_shown : nullptr;
    }
    std::vector<std::size_t> channels(shown ? shown->layers[layer].pooled.channels.size() : 0);
    std::iota(channels.begin(), channels.end(), 0);
    m_channels->setRows(std::move(channels), channelColumns(shown, layer));
    m_heading->setText(name.isEmpty() ? tr("Channels") : tr("Channels of %1").arg(name));
    if (m_channels->columnCount() > 2) {
        setSampleWidths(m_view->header(), {"Ch", "00.0", "Radix", "0000", "Steps", ""});
    } else {
        setSampleWidths(m_view->header(), {"Channel", "000000"});
    }
}

} // namespace assay::ui::kneron

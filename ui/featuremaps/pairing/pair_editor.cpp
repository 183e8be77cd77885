// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/pairing/pair_editor.h"

#include "core/compare/layout.h"
#include "ui/featuremaps/pairing/partner_model.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QCheckBox>
#include <QTableView>

namespace assay::ui::featuremaps {

PairEditor::PairEditor(Document& document)
    : m_document(document),
      m_partners(new PartnerModel(this)),
      m_view(new QTableView),
      m_title(new ElidedLabel(TextStyle::Heading, Qt::ElideMiddle)),
      m_layout(choiceBox(tr("Layout"), tr("How to bring the partner's values into the reference's order"))),
      m_pair(button(tr("Pair"), tr("Compare the layer with the one that is chosen in this list (Enter)"),
                    [this] { pairWithChosen(); })),
      m_unpair(button(tr("Unpair"), tr("Leave the layer without a partner"), [this] { decide(compare::MapEntry()); })),
      m_automatic(button(tr("Reset"), tr("Pair the layer automatically again"), [this] { decide(std::nullopt); }))
{
    m_view->setModel(m_partners);
    setUpTable(m_view, tr("Layers of the candidate"));
    m_view->setTextElideMode(Qt::ElideMiddle);
    setSampleWidths(m_view->horizontalHeader(), {"", "[1, 000, 000, 000]"});
    m_layout->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_layout->setMinimumContentsLength(10);
    m_layout->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    auto* filter = new FilterEdit(tr("Filter the candidate's layers"), m_view);
    auto* unpaired = new QCheckBox(tr("Left over only"));
    unpaired->setToolTip(tr("Show only the layers of the candidate that have no partner"));
    unpaired->setChecked(true);

    QVBoxLayout* layout = column({m_title});
    layout->addLayout(row({filter, unpaired}));
    layout->addWidget(m_view, 1);
    layout->addLayout(row({m_pair, m_unpair, m_automatic, m_layout}));
    setLayout(layout);

    const auto list = [=, this] {
        m_partners->show(m_document.study(), filter->text().trimmed(), unpaired->isChecked(),
                         layer() ? layer()->reference->count() : 0);
        setEmptyText(m_view, filter->text().isEmpty() ? tr("Every layer of the candidate has a partner.")
                                                      : tr("No layer matches."));
        refresh();
    };
    // The document also tells of the selection after each new study.
    connect(&document, &Document::selectionChanged, this, list);
    connect(filter, &FilterEdit::filterChanged, this, list);
    connect(unpaired, &QCheckBox::toggled, this, list);
    connect(&document, &Document::settingsChanged, this, &PairEditor::refresh);
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &PairEditor::refresh);
    connect(m_view, &QTableView::activated, this, &PairEditor::pairWithChosen);
    connect(m_layout, &QComboBox::activated, this,
            [this](int item) { decide(compare::MapEntry{layer()->candidate->name, m_layouts[item]}); });
}

const compare::LayerResult* PairEditor::layer() const
{
    return m_document.inspection().layer();
}

void PairEditor::decide(const std::optional<compare::MapEntry>& entry)
{
    m_document.change([&](Settings& settings) {
        if (entry) {
            settings.options.map[layer()->name()] = *entry;
        } else {
            settings.options.map.erase(layer()->name());
        }
    });
}

void PairEditor::pairWithChosen()
{
    if (m_pair->isEnabled()) {
        decide(compare::MapEntry{m_partners->layerAt(m_view->selectionModel()->selectedRows().front().row()).name});
    }
}

void PairEditor::refresh()
{
    m_title->setText(layer() ? tr("Partner of %1  %2").arg(qs(layer()->name()), shapeText(layer()->reference->shape))
                             : QString());
    m_pair->setEnabled(layer() && !m_view->selectionModel()->selectedRows().isEmpty());
    m_unpair->setEnabled(layer() && layer()->candidate);
    m_automatic->setEnabled(layer() && m_document.settings().options.map.contains(layer()->name()));
    refreshLayouts();
}

void PairEditor::refreshLayouts()
{
    m_layout->clear();
    m_layout->addItem(tr("Layout: automatic"));
    m_layouts = {std::nullopt};
    m_layout->setEnabled(m_document.inspection().compared());
    if (!m_layout->isEnabled()) {
        return;
    }
    std::vector<tensors::Axes> choices =
        compare::possiblePermutations(layer()->reference->shape, layer()->candidate->shape);
    choices.emplace(choices.begin());
    const compare::NameMap& map = m_document.settings().options.map;
    const auto entry = map.find(layer()->name());
    const std::optional<tensors::Axes> chosen = entry == map.end() ? std::nullopt : entry->second.permutation;
    if (chosen && std::ranges::count(choices, *chosen) == 0) {
        choices.push_back(*chosen);
    }
    for (const tensors::Axes& axes : choices) {
        m_layout->addItem(tr("Layout: %1").arg(qs(compare::describePermutation(axes))));
        m_layouts.emplace_back(axes);
    }
    m_layout->setCurrentIndex(int(std::ranges::find(m_layouts, chosen) - m_layouts.begin()));
}

} // namespace assay::ui::featuremaps

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/pairing/pair_editor.h"

#include "core/compare/layout.h"
#include "ui/featuremaps/pairing/pairs_table.h"
#include "ui/featuremaps/pairing/partner_list.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

namespace assay::ui::featuremaps {

PairEditor::PairEditor(Document& document)
    : m_document(document),
      m_partners(new PartnerList),
      m_title(new ElidedLabel(TextStyle::Heading, Qt::ElideMiddle)),
      m_conversion(paragraphLabel({}, TextStyle::Muted)),
      m_layout(choiceBox(tr("Layout"), tr("How to bring the partner's values into the reference's order"))),
      m_pair(button(tr("Pair"), tr("Compare the layer with the one that is chosen in this list (Enter)"),
                    [this] { pairWithChosen(); })),
      m_unpair(button(tr("Unpair"), tr("Leave the layer without a partner"), [this] { decide(compare::MapEntry()); })),
      m_automatic(button(tr("Reset"), tr("Pair the layer automatically again"), [this] { decide(std::nullopt); }))
{
    m_layout->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_layout->setMinimumContentsLength(10);
    m_layout->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);

    QVBoxLayout* layout = column({m_title, m_conversion});
    layout->addWidget(m_partners, 1);
    layout->addLayout(row({m_pair, m_unpair, m_automatic, m_layout}));
    setLayout(layout);

    // The document also tells of the selection after each new study.
    connect(&document, &Document::selectionChanged, this, &PairEditor::listPartners);
    connect(&document, &Document::settingsChanged, this, &PairEditor::refresh);
    connect(m_partners, &PartnerList::choiceChanged, this, &PairEditor::refresh);
    connect(m_partners, &PartnerList::activated, this, &PairEditor::pairWithChosen);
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
        // Otherwise enough corrections would count as names that pair, and the other pairs would go.
        if (settings.options.match == compare::MatchMode::Auto && hasLikenesses(*m_document.study())) {
            settings.options.match = compare::MatchMode::Values;
        }
        if (entry) {
            // A partner that another decision has taken comes free.
            std::erase_if(settings.options.map, [&](const auto& other) {
                return !entry->candidate.empty() && other.second.candidate == entry->candidate;
            });
            settings.options.map[layer()->name()] = *entry;
        } else {
            settings.options.map.erase(layer()->name());
        }
    });
}

void PairEditor::showEvent(QShowEvent* /*event*/)
{
    listPartners();
}

void PairEditor::listPartners()
{
    // Likenesses take a reading of the candidate, so there are none while nobody looks.
    m_partners->offerFor(isVisible() ? m_document.study() : nullptr, isVisible() ? layer() : nullptr);
}

void PairEditor::pairWithChosen()
{
    if (m_pair->isEnabled()) {
        decide(compare::MapEntry{m_partners->chosen()->name});
    }
}

void PairEditor::refresh()
{
    m_title->setText(layer() ? tr("Partner of %1  %2").arg(qs(layer()->name()), shapeText(layer()->reference->shape))
                             : QString());
    const QString conversion = layer() ? conversionOf(*layer()) : QString();
    m_conversion->setText(tr("Read as: %1").arg(conversion));
    m_conversion->setVisible(!conversion.isEmpty());
    m_pair->setEnabled(layer() && m_partners->chosen());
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

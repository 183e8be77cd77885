// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/document.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace assay::ui::featuremaps {

class PartnerList;

/// Chooses the partner and the layout of the selected layer by hand. It also lists what the candidate has left over.
class PairEditor : public QWidget {
    Q_OBJECT
public:
    explicit PairEditor(Document& document);

protected:
    void showEvent(QShowEvent* event) override;

private:
    const compare::LayerResult* layer() const;
    /// Without an entry, the layer is paired automatically again.
    void decide(const std::optional<compare::MapEntry>& entry);
    void pairWithChosen();
    void listPartners();
    void refresh();
    void refreshLayouts();

    Document& m_document;
    PartnerList* m_partners;
    QLabel* m_title;
    QLabel* m_conversion;
    QComboBox* m_layout;
    /// One for each item of m_layout.
    std::vector<std::optional<tensors::Axes>> m_layouts;
    QPushButton* m_pair;
    QPushButton* m_unpair;
    QPushButton* m_automatic;
};

} // namespace assay::ui::featuremaps

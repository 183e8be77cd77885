// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/document.h"
#include "ui/featuremaps/table/table_kinds.h"

#include <QWidget>

class QTableView;

namespace assay::ui::featuremaps {

/// A sortable table of the layers under a filter. Its selection is the document's.
class LayerTable : public QWidget {
    Q_OBJECT
public:
    LayerTable(Document& document, const TableKind& kind);

    QWidget* view() const;
    /// Selects the row below or above.
    void step(int direction);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    bool matches(std::size_t layer, const QString& text) const;
    void showStudy();
    void showSelection(bool centred);
    void fitNames();

    Document& m_document;
    TableKind m_kind;
    /// The one that the columns refer to.
    StudyPtr m_study;
    ColumnModel<std::size_t>* m_model;
    QTableView* m_view;
    /// What the columns' widths were chosen for.
    std::weak_ptr<const Opened> m_fitted;
    int m_nameWidth = 0;
};

} // namespace assay::ui::featuremaps

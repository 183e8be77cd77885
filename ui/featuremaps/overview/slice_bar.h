// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/document.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace assay::ui::featuremaps {

/// A field for the part of each layer that is judged. Hidden until it is asked for, and again when it is emptied.
class SliceBar : public QWidget {
    Q_OBJECT
public:
    explicit SliceBar(Document& document);

    /// Shows the field. Its key works in the widgets that it is added to.
    QAction* command() const { return m_command; }

private:
    void apply();

    Document& m_document;
    QLineEdit* m_edit;
    QLabel* m_hint;
    QAction* m_command;
};

} // namespace assay::ui::featuremaps

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/document.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace assay::ui::featuremaps {

class VerdictButton;

/// The diagnosis in a sentence that can be clicked, how it was found, and the step that might sharpen it.
class DiagnosisBar : public QWidget {
    Q_OBJECT
public:
    /// The actions add a baseline and a model.
    DiagnosisBar(Document& document, QAction* baseline, QAction* model);

private:
    void refresh();

    Document& m_document;
    VerdictButton* m_verdict;
    QPushButton* m_baseline;
    QPushButton* m_model;
    QLabel* m_details;
};

} // namespace assay::ui::featuremaps

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/document.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace assay::ui::featuremaps {

class VerdictButton;

/// The diagnosis in a sentence that can be clicked, how it was found, and a button for the next step.
class DiagnosisBar : public QWidget {
    Q_OBJECT
public:
    /// What a verdict may call for.
    struct Steps {
        QAction* addBaseline = nullptr;
        QAction* addModel = nullptr;
        QAction* pairLayers = nullptr;
        QAction* saveReport = nullptr;
    };

    DiagnosisBar(Document& document, Steps steps);

signals:
    /// The user has gone to the diagnosed layer.
    void followed();

private:
    void follow();
    void refresh();
    /// Null if the next step is to look at the layer.
    QAction* commandFor(const compare::Diagnosis& diagnosis) const;

    Document& m_document;
    VerdictButton* m_verdict;
    Steps m_steps;
    QPushButton* m_next;
    QLabel* m_details;
};

} // namespace assay::ui::featuremaps

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/adding/add.h"
#include "ui/submission/snapshot.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QPushButton;
class QScrollArea;

namespace assay::ui::submission {

/// Runs that are about to be added, and the tree that they go to.
struct Delivery {
    SnapshotPtr tree;
    std::shared_ptr<const RunPiles> piles;
    std::string model;   ///< If the user has named that of all runs.
    bool inView = false; ///< The runs are what the window shows.
};

/// Asks which system made some runs, and whatever their files do not tell.
class AddDialog : public QDialog {
    Q_OBJECT

public:
    AddDialog(Delivery delivery, QWidget* parent);

    const AddRequest& request() const { return m_request; }

signals:
    /// The user wants to see the runs, and add none.
    void lookRequested();

private:
    QLayout* makeFields();
    void offerSystems();
    void follow();
    void showQuestions(const std::vector<AddQuestion>& questions);

    Delivery m_delivery;
    AddRequest m_request;
    QComboBox* m_submitter;
    QComboBox* m_division;
    QComboBox* m_system;
    QScrollArea* m_questions;
    std::vector<std::pair<std::string, std::vector<std::string>>> m_asked;
    QLabel* m_outcome;
    QPushButton* m_preview = nullptr;
};

} // namespace assay::ui::submission

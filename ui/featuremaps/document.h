// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/layer/colouring.h"

namespace assay::ui::featuremaps {

/// What the workspace has open and which layer is selected. Views change it, and follow its signals.
class Document : public QObject {
    Q_OBJECT

public:
    enum class Selection { Kept, Diagnosed };

    explicit Document(QObject* parent);

    /// Null while nothing is open.
    const StudyPtr& study() const { return m_study; }
    /// A kept selection stays on the layer of the same name, if there is one.
    void setStudy(StudyPtr study, Selection selection);

    /// Those that were last asked for, which the study may not have caught up with.
    const Settings& settings() const { return m_settings; }
    /// Compares again in the background. If that fails or is stopped, the settings go back to the study's.
    void change(const std::function<void(Settings&)>& edit);

    /// An index into the comparison's layers.
    std::optional<std::size_t> selected() const { return m_selected; }
    void select(std::size_t layer, std::optional<std::int64_t> channel = {});
    void selectDiagnosed();
    /// Brings the selected layer's values into sight, from whatever page.
    void reveal() { emit revealWanted(); }

    LayerInspection& inspection() { return m_inspection; }
    Colouring& colouring() { return m_colouring; }
    Job& job() { return m_job; }

signals:
    void studyChanged();
    void settingsChanged();
    void selectionChanged();
    void revealWanted();
    void failed(const assay::Error& error);

private:
    StudyPtr m_study;
    Settings m_settings;
    std::optional<std::size_t> m_selected;
    LayerInspection m_inspection;
    Colouring m_colouring{m_inspection};
    Job m_job{Pool::Bulk};
};

} // namespace assay::ui::featuremaps

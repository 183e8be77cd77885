// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/document.h"

namespace assay::ui::featuremaps {

Document::Document(QObject* parent) : QObject(parent) {}

void Document::setStudy(StudyPtr study, Selection selection)
{
    m_job.abandon();
    const StudyPtr old = std::exchange(m_study, std::move(study));
    const bool keep = m_study && m_selected && selection == Selection::Kept;
    m_selected = keep ? m_study->findLayer(old->comparison.layers[*m_selected].name()) : std::nullopt;
    std::optional<std::int64_t> channel;
    if (m_study) {
        m_settings = m_study->settings;
        if (!m_selected && !m_study->comparison.layers.empty()) {
            m_selected = m_study->comparison.diagnosis.focusLayer.value_or(0);
            channel = m_study->comparison.diagnosis.focusChannel;
        }
    }
    if (!keep || old->comparison.inputs.pool.size() != m_study->comparison.inputs.pool.size()) {
        m_inspection.forgetChoices(m_study && m_study->goesByOwnError());
    }
    m_inspection.show(m_study, m_selected, channel);
    emit studyChanged();
    emit settingsChanged();
    emit selectionChanged();
}

void Document::change(const std::function<void(Settings&)>& edit)
{
    if (!m_study) {
        return;
    }
    edit(m_settings);
    m_settings.changed = true;
    emit settingsChanged();
    m_job.start([opened = m_study->opened,
                 settings = m_settings](Progress& progress) { return makeStudy(opened, settings, progress); },
                [this](const Result<StudyPtr>& study) {
                    if (study) {
                        setStudy(*study, Selection::Kept);
                        return;
                    }
                    m_settings = m_study->settings;
                    emit settingsChanged();
                    emit failed(study.error());
                });
}

void Document::select(std::size_t layer, std::optional<std::int64_t> channel)
{
    if (m_selected == layer && !channel) {
        return;
    }
    m_selected = layer;
    m_inspection.show(m_study, layer, channel);
    emit selectionChanged();
}

void Document::selectDiagnosed()
{
    if (m_study && m_study->comparison.diagnosis.focusLayer) {
        select(*m_study->comparison.diagnosis.focusLayer, m_study->comparison.diagnosis.focusChannel);
    }
}

} // namespace assay::ui::featuremaps

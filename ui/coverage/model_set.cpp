// SPDX-License-Identifier: GPL-3.0-only
#include "ui/coverage/model_set.h"

#include <mutex>

namespace assay::ui::coverage {

/// Shared with the job's thread, which alone writes `summary`, under the mutex.
struct ModelSet::Run {
    QString name;
    Source source;
    bool shown = false;
    std::mutex mutex;
    Summary summary;
};

ModelSet::ModelSet()
{
    m_poll.setInterval(150);
    connect(&m_poll, &QTimer::timeout, this, &ModelSet::catchUp);
}

void ModelSet::start(const QString& name, Source source)
{
    m_partial = m_partial || (m_run && m_run->shown);
    m_run = std::make_shared<Run>();
    m_run->name = name;
    m_run->source = std::move(source);
    const auto work = [run = m_run](Progress& progress) {
        const auto publish = [&](const Summary& summary) {
            const std::scoped_lock lock(run->mutex);
            run->summary.catchUp(summary);
        };
        const auto* models = std::get_if<MeasureOptions>(&run->source);
        orThrow(models != nullptr ? measure(*models, progress, publish)
                                  : generate(std::get<GenerateOptions>(run->source), progress, publish));
    };
    m_job.start(work, [this](const Result<>& outcome) {
        m_poll.stop();
        catchUp();
        m_partial = m_run->shown ? !outcome : m_partial;
        m_run.reset();
        emit changed();
        if (!outcome) {
            emit failed(outcome.error());
        }
    });
    m_poll.start();
}

ModelSet::Source ModelSet::sourceSoFar() const
{
    Source source = m_source;
    if (auto* generated = std::get_if<GenerateOptions>(&source); generated != nullptr && m_partial) {
        generated->limit = std::min(generated->limit, std::int64_t(m_summary.total().operators));
    }
    return source;
}

void ModelSet::clear()
{
    m_poll.stop();
    m_run.reset();
    m_summary = {};
    m_partial = false;
    m_job.abandon();
    emit changed();
}

void ModelSet::catchUp()
{
    {
        const std::scoped_lock lock(m_run->mutex);
        if (m_run->summary.trend.empty()) {
            return;
        }
        if (!std::exchange(m_run->shown, true)) {
            m_name = m_run->name;
            m_source = m_run->source;
            m_summary = {};
            m_partial = false;
        }
        m_summary.catchUp(m_run->summary);
    }
    emit changed();
}

} // namespace assay::ui::coverage

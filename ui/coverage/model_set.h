// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/coverage/run.h"
#include "ui/shell/job.h"

#include <QTimer>

#include <variant>

namespace assay::ui::coverage {

using namespace assay::coverage;

/// A set of models that is measured or generated in the background, with its figures so far.
class ModelSet : public QObject {
    Q_OBJECT

public:
    using Source = std::variant<MeasureOptions, GenerateOptions>;

    ModelSet();

    /// The set keeps what it held until the new run has read a model.
    void start(const QString& name, Source source);
    void clear();

    bool isEmpty() const { return m_summary.trend.empty(); }
    const QString& name() const { return m_name; }
    const Source& source() const { return m_source; }
    /// After Stop, it generates only the graphs that were made.
    Source sourceSoFar() const;
    const Summary& summary() const { return m_summary; }
    /// The run was stopped or failed part of the way.
    bool isPartial() const { return m_partial; }
    bool isRunning() const { return m_job.running(); }
    Job& job() { return m_job; }

signals:
    void changed();
    void failed(const assay::Error& error);

private:
    struct Run;

    void catchUp();

    QString m_name;
    Source m_source;
    Summary m_summary;
    bool m_partial = false;
    std::shared_ptr<Run> m_run;
    QTimer m_poll;
    Job m_job{Pool::Bulk};
};

/// The sets that are shown: none, one, or a second overlaid on the first.
using ShownSets = std::vector<const ModelSet*>;

/// "A" and "B", which tell two sets apart wherever their names do not fit.
inline QString setLetter(std::size_t position)
{
    return QChar(char16_t(u'A' + position));
}

} // namespace assay::ui::coverage

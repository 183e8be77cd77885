// SPDX-License-Identifier: GPL-3.0-only
#include "ui/shell/job.h"

#include <QThreadPool>
#include <QtConcurrentRun>

namespace assay::ui {
namespace {

int unfinishedRequests = 0;

QThreadPool& threadsOf(Pool pool)
{
    // More threads than cores, so that a long job in one workspace does not hold up another's.
    struct Threads : QThreadPool {
        Threads() { setMaxThreadCount(std::max(4, maxThreadCount())); }
    };
    static Threads bulk;
    static Threads interactive;
    return pool == Pool::Bulk ? bulk : interactive;
}

} // namespace

struct Job::Request {
    Progress progress;
    QFuture<void> future;
    std::function<void()> done;
};

Job::Job(Pool pool) : m_pool(pool) {}

Job::~Job()
{
    for (const auto& request : m_requests) {
        request->progress.cancel();
    }
    for (const auto& request : m_requests) {
        request->future.waitForFinished();
        --unfinishedRequests;
    }
}

void Job::run(std::function<void(Progress&)> work, std::function<void()> done)
{
    const bool wasRunning = running();
    stop();
    Request* request = m_requests.emplace_back(std::make_unique<Request>()).get();
    m_current = request;
    ++unfinishedRequests;
    request->done = std::move(done);
    request->future = QtConcurrent::run(&threadsOf(m_pool), [this, request, work = std::move(work)] {
        work(request->progress);
        QMetaObject::invokeMethod(this, [this, request] { finish(request); }, Qt::QueuedConnection);
    });
    if (!wasRunning) {
        emit runningChanged(true);
    }
}

void Job::finish(Request* request)
{
    request->future.waitForFinished();
    const std::function<void()> done = std::move(request->done);
    const bool wanted = request == m_current;
    std::erase_if(m_requests, [request](const auto& other) { return other.get() == request; });
    --unfinishedRequests;
    if (wanted) {
        m_current = nullptr;
        emit runningChanged(false);
        done();
    }
}

void Job::stop()
{
    if (m_current) {
        m_current->progress.cancel();
    }
}

void Job::abandon()
{
    if (m_current) {
        stop();
        m_current = nullptr;
        emit runningChanged(false);
    }
}

bool Job::stopping() const
{
    return m_current && m_current->progress.cancelled();
}

Progress::State Job::progress() const
{
    return m_current ? m_current->progress.state() : Progress::State();
}

bool Job::anyRunning()
{
    return unfinishedRequests > 0;
}

} // namespace assay::ui

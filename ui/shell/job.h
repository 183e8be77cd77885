// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/progress.h"
#include "core/base/result.h"

#include <QObject>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace assay::ui {

/// Bulk is for opening, checking and exporting; Interactive is for the answer to a click, which must not queue behind
/// those. No job may wait for another.
enum class Pool { Bulk, Interactive };

/// Runs one kind of request in the background. The newest request wins: an older one is cancelled and its answer
/// dropped. Keep a Job as a member: its destructor cancels, waits, and delivers nothing.
class Job : public QObject {
    Q_OBJECT

public:
    explicit Job(Pool pool);
    ~Job() override;

    /// `work(Progress&)` runs on another thread, so it captures its inputs by value. It returns nothing, a T or a
    /// Result<T>, and may throw. `done(Result<T>)` runs later on this thread.
    template <typename Work, typename Done>
    void start(Work work, Done done)
    {
        using Outcome = decltype(guarded(std::declval<std::function<std::invoke_result_t<Work&, Progress&>()>>()));
        auto outcome = std::make_shared<std::optional<Outcome>>();
        run(
            [outcome, work = std::move(work)](Progress& progress) mutable {
                outcome->emplace(guarded([&] {
                    progress.stopIfCancelled();
                    return work(progress);
                }));
            },
            [outcome, done = std::move(done)]() mutable { done(std::move(**outcome)); });
    }

    /// Asks the work to stop. `done` still hears how it ended, usually with an error of kind Cancelled.
    void stop();
    /// Stops the work and drops its answer.
    void abandon();

    bool running() const { return m_current != nullptr; }
    bool stopping() const;
    Progress::State progress() const;

    /// Whether any Job has work that has not ended or an answer that has not been delivered.
    static bool anyRunning();

signals:
    void runningChanged(bool running);

private:
    struct Request;

    void run(std::function<void(Progress&)> work, std::function<void()> done);
    void finish(Request* request);

    Pool m_pool;
    std::vector<std::unique_ptr<Request>> m_requests;
    Request* m_current = nullptr;
};

} // namespace assay::ui

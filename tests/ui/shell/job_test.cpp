// SPDX-License-Identifier: GPL-3.0-only
#include "tests/ui/support/drive.h"
#include "ui/shell/job.h"

#include <QSemaphore>
#include <QThread>

using namespace assay;
using namespace assay::test;
using namespace assay::ui;

namespace {

/// Work that says when it has begun, and ends only by being cancelled.
auto endlessWork(QSemaphore& begun, std::atomic<int>& ended)
{
    return [&](Progress& progress) {
        begun.release();
        while (!progress.cancelled()) {
            QThread::msleep(1);
        }
        ++ended;
        progress.stopIfCancelled();
        return 0;
    };
}

} // namespace

class JobTest : public QObject {
    Q_OBJECT

private slots:
    void worksOnAnotherThreadAndAnswersOnThisOne()
    {
        Job job(Pool::Bulk);
        QThread* worker = nullptr;
        QThread* receiver = nullptr;
        job.start([](Progress&) { return QThread::currentThread(); },
                  [&](const Result<QThread*>& thread) {
                      worker = *thread;
                      receiver = QThread::currentThread();
                  });
        QVERIFY(job.running());
        settle();
        QVERIFY(!job.running());
        QVERIFY(worker && worker != thread());
        QCOMPARE(receiver, thread());
    }

    void theNewestRequestWins()
    {
        QSemaphore begun;
        std::atomic<int> ended = 0;
        std::vector<int> answers;
        const auto note = [&](const Result<int>& answer) { answers.push_back(answer.value_or(-1)); };
        Job job(Pool::Interactive);
        job.start(endlessWork(begun, ended), note);
        begun.acquire();
        job.start([](Progress&) { return 2; }, note);
        settle();
        QCOMPARE(answers, std::vector{2});
        QCOMPARE(ended.load(), 1);
    }

    void stopIsHeardAsCancelled()
    {
        QSemaphore begun;
        std::atomic<int> ended = 0;
        Result<int> heard;
        Job job(Pool::Bulk);
        job.start(endlessWork(begun, ended), [&](const Result<int>& answer) { heard = answer; });
        begun.acquire();
        job.stop();
        settle();
        QVERIFY(!heard && heard.error().kind == Error::Kind::Cancelled);
    }

    void anExceptionIsAnInternalErrorThatKeepsItsWords()
    {
        Result<> heard;
        Job job(Pool::Bulk);
        job.start([](Progress&) { throw std::logic_error("index 7 is odd"); },
                  [&](const Result<>& end) { heard = end; });
        settle();
        VERIFY_FAILS(heard, "index 7 is odd");
        QCOMPARE(heard.error().kind, Error::Kind::Internal);
    }

    void destructionCancelsWaitsAndDeliversNothing()
    {
        QSemaphore begun;
        std::atomic<int> ended = 0;
        bool delivered = false;
        {
            Job job(Pool::Bulk);
            job.start(endlessWork(begun, ended), [&](const Result<int>&) { delivered = true; });
            begun.acquire();
        }
        QCOMPARE(ended.load(), 1);
        settle();
        QVERIFY(!delivered);
    }

    void aClickIsAnsweredWhileBulkWorkFillsItsPool()
    {
        QSemaphore begun;
        std::atomic<int> ended = 0;
        std::vector<std::unique_ptr<Job>> bulk;
        for (int i = 0; i < QThread::idealThreadCount() + 4; ++i) {
            bulk.emplace_back(std::make_unique<Job>(Pool::Bulk))
                ->start(endlessWork(begun, ended), [](const Result<int>&) {});
        }
        bool answered = false;
        Job click(Pool::Interactive);
        click.start([](Progress&) {}, [&](const Result<>&) { answered = true; });
        QTRY_VERIFY_WITH_TIMEOUT(answered, 60'000);
        QCOMPARE(ended.load(), 0);
    }
};

ASSAY_TEST(JobTest)
#include "job_test.moc"

// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/console.h"

#include "core/base/file.h"
#include "core/base/text.h"

#include <QString>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>

namespace assay::cli {
namespace {

std::atomic<Progress*> interruptible = nullptr;

void cancelJob()
{
    if (Progress* progress = interruptible.load()) {
        progress->cancel();
    }
}

void put(std::FILE* stream, std::string_view text)
{
    if (!text.empty()) {
        std::fwrite(text.data(), 1, text.size(), stream);
    }
}

void paintProgress(const std::stop_token& stop, const Progress& progress)
{
    constexpr std::size_t width = 24;
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any wake;
    bool painted = false;
    while (!wake.wait_for(lock, stop, std::chrono::milliseconds(200), [&] { return stop.stop_requested(); })) {
        const auto state = progress.state();
        std::string line = printable(state.stage).substr(0, 48);
        if (state.total > 0) {
            const std::size_t filled = width * std::min(state.done, state.total) / state.total;
            line = fmt::format("[{:<{}}] {}", std::string(filled, '#'), width, line);
        }
        put(stderr, "\r\033[K" + line);
        painted = true;
    }
    put(stderr, painted ? "\r\033[K" : "");
}

} // namespace

std::string styled(Style style, std::string_view text)
{
    static const bool colour = [] {
        const char* refusal = std::getenv("NO_COLOR");
        return sys::isTerminal(stdout) && (refusal == nullptr || *refusal == '\0');
    }();
    constexpr std::array codes{"32", "33", "31", "2", "1", "36", "35"};
    return colour ? fmt::format("\033[{}m{}\033[0m", codes[static_cast<int>(style)], text) : std::string(text);
}

std::string printable(std::string_view text)
{
    QString safe = QString::fromUtf8(text.data(), std::ssize(text));
    std::ranges::replace_if(safe, [](QChar letter) { return letter.category() == QChar::Other_Control; }, QChar(u'?'));
    return safe.toStdString();
}

void printLine(std::string_view line)
{
    put(stdout, line);
    put(stdout, "\n");
}

void printAsIs(std::string_view text)
{
    put(stdout, text);
}

void printMessage(std::string_view line)
{
    std::fflush(stdout);
    for (const std::string_view part : split(line, '\n')) {
        put(stderr, printable(part) + '\n');
    }
}

Result<> flushOutput()
{
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        return fail("Cannot write to standard output: {}.", systemMessage(errno));
    }
    return {};
}

ConsoleProgress::ConsoleProgress()
{
    interruptible = this;
    sys::onStopSignal(cancelJob);
    if (sys::isTerminal(stderr)) {
        m_painter = std::jthread([this](const std::stop_token& stop) { paintProgress(stop, *this); });
    }
}

ConsoleProgress::~ConsoleProgress()
{
    sys::onStopSignal(nullptr);
    interruptible = nullptr;
}

} // namespace assay::cli

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/limits.h"

#include <functional>
#include <string>
#include <string_view>

namespace assay::submission {

/// Turns blocks of bytes into lines, without their line ends. Only a line that crosses blocks is copied.
class LineSplitter {
public:
    struct Line {
        std::string_view text;
        int number = 0;
        bool abridged = false; ///< The middle of `text` was dropped.
    };
    using Sink = std::function<void(const Line&)>;
    /// Given the start of a long line, whether its two ends are enough.
    using EndsSuffice = bool (*)(std::string_view start);

    static constexpr std::size_t keptAtEachEnd = 1024;

    explicit LineSplitter(Sink sink, EndsSuffice endsSuffice = nullptr, std::size_t maxLineBytes = limits::logLineBytes)
        : m_sink(std::move(sink)), m_endsSuffice(endsSuffice), m_maxLineBytes(maxLineBytes)
    {
    }

    /// Throws a Failure at a line that is over the limit.
    void add(std::string_view block);
    /// Hands over a last line that has no line end.
    void finish();

private:
    void carry(std::string_view part);
    void deliver(std::string_view text);

    Sink m_sink;
    EndsSuffice m_endsSuffice;
    std::size_t m_maxLineBytes;
    std::string m_carried;
    std::size_t m_lineBytes = 0;
    bool m_abridged = false;
    int m_number = 0;
};

} // namespace assay::submission

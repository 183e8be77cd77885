// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/progress.h"
#include "core/base/result.h"

#include <string>
#include <string_view>
#include <thread>

namespace assay::cli {

enum class Style { Good, Warning, Error, Muted, Bold, Incomplete, Paperwork };

/// Coloured if standard output is a terminal and NO_COLOR is not set.
std::string styled(Style style, std::string_view text);
/// Replaces control characters, so that a name from a user's file cannot drive the terminal.
std::string printable(std::string_view text);

/// A line of results, on standard output.
void printLine(std::string_view line = {});
/// A whole report, on standard output.
void printAsIs(std::string_view text);
/// A line on standard error, without control characters.
void printMessage(std::string_view line);
/// Fails if standard output could not take all that was printed.
Result<> flushOutput();

/// A Progress that is drawn on standard error, if that is a terminal, while it lives. Ctrl+C, kill and a
/// closed terminal cancel it.
class ConsoleProgress : public Progress {
public:
    ConsoleProgress();
    ~ConsoleProgress();

private:
    std::jthread m_painter;
};

} // namespace assay::cli

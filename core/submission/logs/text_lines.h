// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/encoding.h"
#include "core/submission/logs/line_splitter.h"
#include "core/submission/tree/content.h"

namespace assay::submission {

/// Hands each line of a file to `sink` as UTF-8, and returns how the file is encoded. Plain UTF-8 is streamed.
/// `observer` sees every block as it is stored. Throws a Failure.
Encoding forEachLine(const Content& content, const LineSplitter::Sink& sink, const BlockSink& observer = {},
                     LineSplitter::EndsSuffice endsSuffice = nullptr);

/// Throws a Failure about one line of the file that is being read.
[[noreturn]] void refuseLine(int line, std::string cause);

} // namespace assay::submission

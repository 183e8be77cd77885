// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/logs/run_log.h"
#include "core/submission/tree/content.h"

namespace assay::submission {

/// Reads mlperf_log_detail.txt as a stream. Most of its bytes are in lines that no check needs: of those, only the two
/// ends are looked at. `observer` sees every block. The error gives the line and the cause, but not the file.
Result<RunLog> readLoadgenLog(const Content& content, const BlockSink& observer = {});
Result<RunLog> parseLoadgenLog(std::string_view bytes);

} // namespace assay::submission

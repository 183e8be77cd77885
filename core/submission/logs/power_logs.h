// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/tree/content.h"

#include <optional>
#include <vector>

/// The logs of MLCommons' power measurement. Times are microseconds since 1970, and are taken as UTC.
namespace assay::submission {

/// Reads "07-28-2025 08:09:12.507".
std::optional<std::int64_t> parsePowerTime(std::string_view text);

struct PowerWindow {
    std::int64_t begin = 0;
    std::int64_t end = 0;

    bool holds(std::int64_t time) const { return begin < time && time < end; }
    double seconds() const { return static_cast<double>(end - begin) / 1e6; }
};

/// spl.txt
struct PowerSamples {
    struct Sample {
        std::int64_t time = 0;
        double watts = 0;
        int line = 0;
        bool hasPowerFactor = true;
    };

    std::vector<Sample> samples;
    std::string sha1;

    /// Of the positive samples strictly inside the window.
    std::optional<double> meanWatts(const PowerWindow& window) const;
};
Result<PowerSamples> readPowerSamples(const Content& content);

/// ptd_logs.txt
struct MeterLog {
    enum class Kind { Start, Completed, UncertaintyChecking, Warning, Error };
    struct Event {
        Kind kind = Kind::Start;
        int line = 0;
        std::uint32_t text = 0; ///< Index into `texts`: the mark of a Start, or the words of a Warning or Error.
        std::optional<std::int64_t> time;
    };

    std::vector<Event> events;
    std::vector<std::string> texts;
    std::string sha1;
};
Result<MeterLog> readMeterLog(const Content& content);

} // namespace assay::submission

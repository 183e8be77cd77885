// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/checks/subjects.h"

/// The checks of MLCommons' power_checker.py.
namespace assay::submission {

/// The window between a log's power_begin and power_end.
std::optional<PowerWindow> powerWindowOf(const RunLog& log);

/// The watts that the system's power supplies are made for, if it says.
std::optional<double> readDesignPower(const Inspector& inspector, const ResultSubject& result);

/// One of the two runs of a session, or as much of it as could be read.
struct PowerRun {
    Entry folder;
    std::optional<PowerWindow> window;
    std::shared_ptr<const PowerSamples> samples;
};

/// What client.json or server.json records.
struct SessionRecord {
    Entry file;
    std::shared_ptr<const Document> document;

    const Json& json() const { return *document->json; }
    /// A finding at the line of a field.
    Finding at(std::string_view key, std::string message, std::string found = {}, std::string required = {}) const;
};

struct PowerSession {
    Entry folder; ///< performance/
    SessionRecord client;
    SessionRecord server;
    PowerRun ranging;
    PowerRun testing;
    bool isCopy = false; ///< It lies with an inferred result, and is that of the measured one.
};

/// Each reports its first fault. They throw the JSON library's exceptions where a record lacks what they need.
void checkSessionSources(const Inspector& inspector, const PowerSession& session);
void checkSessionIdentity(const Inspector& inspector, const PowerSession& session);
void checkSessionMessages(const Inspector& inspector, const PowerSession& session);
void checkSessionPhases(const Inspector& inspector, const PowerSession& session);
void checkSessionChecksums(const Inspector& inspector, const PowerSession& session);
void checkMeterSetup(const Inspector& inspector, const PowerSession& session);
void checkMeterReplies(const Inspector& inspector, const PowerSession& session);
void checkMeterLog(const Inspector& inspector, const PowerSession& session);

} // namespace assay::submission

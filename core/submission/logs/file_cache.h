// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"
#include "core/submission/logs/power_logs.h"
#include "core/submission/logs/run_log.h"
#include "core/submission/logs/run_summary.h"
#include "core/submission/tree/tree.h"

#include <atomic>
#include <mutex>
#include <unordered_map>

namespace assay::submission {

/// A JSON or YAML file.
struct Document {
    std::shared_ptr<const Json> json;
    DecodedText source;
};

/// Reads each file once, however many trees and paths share it. A file is known by its device, inode, size and times.
/// Any thread may call it. Errors give the cause but not the file.
class FileCache {
public:
    template <typename T>
    using Read = Result<std::shared_ptr<const T>>;

    /// `alsoSha1` has the same pass work out what sha1() will be asked for.
    Read<RunLog> runLog(const Content::Ptr& file, bool alsoSha1 = false);
    Read<RunSummary> summary(const Content::Ptr& file, bool alsoSha1 = false);
    Read<DecodedText> text(const Content::Ptr& file);
    Read<Document> json(const Content::Ptr& file);
    Read<Document> yaml(const Content::Ptr& file);
    Read<PowerSamples> powerSamples(const Content::Ptr& file);
    Read<MeterLog> meterLog(const Content::Ptr& file);
    Read<std::string> sha1(const Content::Ptr& file);

    /// Frees what is kept of the files at and below a node.
    void forget(const Node& node);

    /// How often a file was read.
    std::size_t reads() const { return m_reads; }

private:
    enum class Use { RunLog, Summary, Text, Json, Yaml, PowerSamples, MeterLog, Sha1, Count };
    struct Key {
        Use use = Use::Text;
        FileStamp stamp;
        std::int64_t changedNs = 0;
        Content::Ptr inMemory;

        bool operator==(const Key&) const = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const;
    };
    using Stored = Result<std::shared_ptr<const void>>;

    static Key keyOf(Use use, const Content::Ptr& file);
    template <typename T, typename Reader>
    Read<T> cached(Use use, const Content::Ptr& file, const Reader& reader);
    Stored lookUp(Use use, const Content::Ptr& file, const std::function<Stored()>& reader);
    void keepSha1(const Content::Ptr& file, std::string checksum);

    std::mutex m_mutex;
    std::unordered_map<Key, Stored, KeyHash> m_stored;
    std::atomic<std::size_t> m_reads = 0;
};

} // namespace assay::submission

// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/logs/file_cache.h"

#include "core/base/text.h"
#include "core/submission/logs/loadgen_log.h"
#include "core/submission/logs/yaml.h"
#include "core/submission/tree/digest.h"

#include <nlohmann/json.hpp>

namespace assay::submission {
namespace {

template <typename Parse>
Result<Document> documentOf(const Content& file, Parse parse)
{
    DecodedText source = decodeText(orThrow(file.read()));
    return parse(source.text).map([&](Json json) {
        return Document{std::make_shared<Json>(std::move(json)), std::move(source)};
    });
}

} // namespace

std::size_t FileCache::KeyHash::operator()(const Key& key) const
{
    return (key.stamp.inode * 8 + static_cast<std::size_t>(key.use)) ^ std::hash<Content::Ptr>()(key.inMemory);
}

FileCache::Key FileCache::keyOf(Use use, const Content::Ptr& file)
{
    const Content::OnDisk* disk = file->disk();
    return disk != nullptr ? Key{use, disk->stamp, disk->changedNs} : Key{.use = use, .inMemory = file};
}

FileCache::Stored FileCache::lookUp(Use use, const Content::Ptr& file, const std::function<Stored()>& reader)
{
    Key key = keyOf(use, file);
    {
        const std::scoped_lock lock(m_mutex);
        if (const auto found = m_stored.find(key); found != m_stored.end()) {
            return found->second;
        }
    }
    ++m_reads;
    Stored stored = guarded(reader);
    if (!stored && stored.error().kind != Error::Kind::Input) {
        throw Failure(stored.error()); // Our own failure must not pass for a fault of the file.
    }
    const std::scoped_lock lock(m_mutex);
    return m_stored.emplace(std::move(key), std::move(stored)).first->second;
}

template <typename T, typename Reader>
FileCache::Read<T> FileCache::cached(Use use, const Content::Ptr& file, const Reader& reader)
{
    const Stored stored =
        lookUp(use, file, [&]() -> Stored { return std::make_shared<T>(orThrow(Result<T>(reader()))); });
    return stored ? Read<T>(std::static_pointer_cast<const T>(*stored)) : fail(stored.error());
}

void FileCache::keepSha1(const Content::Ptr& file, std::string checksum)
{
    const std::scoped_lock lock(m_mutex);
    m_stored.emplace(keyOf(Use::Sha1, file), std::make_shared<std::string>(std::move(checksum)));
}

void FileCache::forget(const Node& node)
{
    for (const Node::Child& child : node.children) {
        forget(*child.node);
    }
    if (node.isFile()) {
        const std::scoped_lock lock(m_mutex);
        for (int use = 0; use < static_cast<int>(Use::Count); ++use) {
            m_stored.erase(keyOf(static_cast<Use>(use), node.content));
        }
    }
}

FileCache::Read<RunLog> FileCache::runLog(const Content::Ptr& file, bool alsoSha1)
{
    return cached<RunLog>(Use::RunLog, file, [&] {
        if (!alsoSha1) {
            return readLoadgenLog(*file);
        }
        Digest digest(Digest::Algorithm::Sha1);
        auto log = readLoadgenLog(*file, [&](std::string_view block) { digest.add(block); });
        if (log) {
            keepSha1(file, digest.finish());
        }
        return log;
    });
}

FileCache::Read<RunSummary> FileCache::summary(const Content::Ptr& file, bool alsoSha1)
{
    return cached<RunSummary>(Use::Summary, file, [&] {
        std::string bytes = orThrow(file->read());
        if (alsoSha1) {
            keepSha1(file, Digest::of(Digest::Algorithm::Sha1, bytes));
        }
        return readRunSummary(decodeText(std::move(bytes)).text);
    });
}

FileCache::Read<DecodedText> FileCache::text(const Content::Ptr& file)
{
    return cached<DecodedText>(Use::Text, file, [&] { return decodeText(orThrow(file->read())); });
}

FileCache::Read<Document> FileCache::json(const Content::Ptr& file)
{
    return cached<Document>(Use::Json, file, [&] { return documentOf(*file, parseJson); });
}

FileCache::Read<Document> FileCache::yaml(const Content::Ptr& file)
{
    return cached<Document>(Use::Yaml, file, [&] { return documentOf(*file, parseYaml); });
}

FileCache::Read<PowerSamples> FileCache::powerSamples(const Content::Ptr& file)
{
    return cached<PowerSamples>(Use::PowerSamples, file, [&] { return readPowerSamples(*file); });
}

FileCache::Read<MeterLog> FileCache::meterLog(const Content::Ptr& file)
{
    return cached<MeterLog>(Use::MeterLog, file, [&] { return readMeterLog(*file); });
}

FileCache::Read<std::string> FileCache::sha1(const Content::Ptr& file)
{
    return cached<std::string>(Use::Sha1, file, [&] {
        Digest digest(Digest::Algorithm::Sha1);
        orThrow(file->stream([&](std::string_view block) { digest.add(block); }));
        return digest.finish();
    });
}

} // namespace assay::submission

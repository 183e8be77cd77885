// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/apply/journal.h"

#include "core/base/encoding.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/submission/apply/recovery.h"

#include <nlohmann/json.hpp>

#include <charconv>

namespace assay::submission {
namespace {

constexpr int journalFormat = 1;

/// JSON holds only UTF-8, and a file's name may be any bytes.
std::string percentEncoded(std::string_view bytes)
{
    const bool plain = isUtf8(bytes);
    std::string text;
    for (const char byte : bytes) {
        const auto code = static_cast<unsigned char>(byte);
        text += byte == '%' || (code >= 0x80 && !plain) ? fmt::format("%{:02X}", code) : std::string(1, byte);
    }
    return text;
}

std::string percentDecoded(std::string_view text)
{
    std::string bytes;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned char code = text[at];
        if (code == '%' && at + 2 < text.size()) {
            std::from_chars(text.data() + at + 1, text.data() + at + 3, code, 16);
            at += 2;
        }
        bytes += static_cast<char>(code);
    }
    return bytes;
}

bool staysInsideTree(std::string_view path)
{
    const auto isOdd = [](std::string_view name) { return name.empty() || name == "." || name == ".."; };
    return !path.empty() && std::ranges::none_of(split(path, '/'), isOdd) && !isWithin(path, journalFolderName) &&
           path.find('\0') == std::string_view::npos;
}

/// What one entry of a Signature says. Throws if it cannot be read.
std::string markOf(const fs::path& path, FinalBytes& bytes)
{
    const auto status = sys::statusOf(path, sys::Links::Keep);
    std::error_code error(status ? 0 : errno, std::generic_category());
    std::string mark = "other";
    if (status && status->type == fs::file_type::symlink) {
        mark = "link:" + fs::read_symlink(path, error).string();
    } else if (status && status->type == fs::file_type::regular) {
        mark = "sha256:" + bytes.sha256(*Content::onDisk({path.string(), status->stamp}));
    } else if (status && status->type == fs::file_type::directory) {
        mark = "folder";
        std::ignore = fs::directory_iterator(path, error);
    }
    if (error) {
        throw Failure({.cause = error.message(), .file = path.string()});
    }
    return mark;
}

void sign(const fs::path& path, const std::string& relative, FinalBytes& bytes, bool strict, Signature& signature)
{
    auto mark = guarded([&] { return markOf(path, bytes); });
    if (!mark && !strict && mark.error().kind == Error::Kind::Input) {
        return;
    }
    signature[relative] = orThrow(std::move(mark));
    if (signature[relative] == "folder") {
        for (const std::string& name : Disk::orReal(nullptr).namesIn(path)) {
            sign(path / name, joinPath(relative, name), bytes, strict, signature);
        }
    }
}

Json signatureAsJson(const Signature& signature)
{
    Json pairs = Json::array();
    for (const auto& [path, mark] : signature) {
        pairs.push_back(Json::array({percentEncoded(path), percentEncoded(mark)}));
    }
    return pairs;
}

Signature signatureFrom(const Json& pairs)
{
    Signature signature;
    for (const Json& pair : pairs) {
        signature[percentDecoded(pair.at(0).get<std::string>())] = percentDecoded(pair.at(1).get<std::string>());
    }
    return signature;
}

} // namespace

Signature signatureOf(const fs::path& path, Progress& progress)
{
    Signature signature;
    if (FinalBytes bytes(progress); isPresent(path)) {
        sign(path, "", bytes, true, signature);
    }
    return signature;
}

Signature readableSignatureOf(const fs::path& path, FinalBytes& bytes)
{
    Signature signature;
    sign(path, "", bytes, false, signature);
    return signature;
}

std::uint64_t bytesBelow(const fs::path& path)
{
    std::error_code error;
    const fs::file_status status = fs::symlink_status(path, error);
    std::uint64_t total = fs::is_regular_file(status) ? fs::file_size(path, error) : 0;
    if (fs::is_directory(status)) {
        for (const auto& child : fs::directory_iterator(path, error)) {
            total += bytesBelow(child.path());
        }
    }
    return total;
}

void Journal::addSource(const Content& brought)
{
    const Content::OnDisk* file = brought.disk();
    if (file == nullptr) {
        return;
    }
    if (!file->store) {
        sources.push_back({file->path(), file->stamp.size, file->stamp.modifiedNs});
    } else if (sources.empty() || sources.back().path != *file->folder) {
        const auto archive = sys::statusOf(*file->folder, sys::Links::Keep);
        const FileStamp stamp = archive ? archive->stamp : FileStamp();
        sources.push_back({*file->folder, stamp.size, stamp.modifiedNs});
    }
}

const Source* Journal::lostSource() const
{
    const auto lost = std::ranges::find_if(sources, [](const Source& source) {
        const auto now = sys::statusOf(source.path, sys::Links::Keep);
        return !now || now->stamp.size != source.size || now->stamp.modifiedNs != source.modifiedNs;
    });
    return lost == sources.end() ? nullptr : &*lost;
}

std::string Journal::text() const
{
    Json copied = Json::array();
    for (const Source& source : sources) {
        copied.push_back(
            {{"path", percentEncoded(source.path)}, {"size", source.size}, {"modified_ns", source.modifiedNs}});
    }
    Json list = Json::array();
    for (const Step& step : steps) {
        list.push_back({{"path", percentEncoded(step.path)},
                        {"replaces", step.replaces},
                        {"replaced_bytes", step.replacedBytes},
                        {"placed", signatureAsJson(step.placed)},
                        {"kept", signatureAsJson(step.kept)}});
    }
    return formatJson({{"format_version", journalFormat},
                       {"applied_at", appliedAt},
                       {"actions", actionCount},
                       {"whole_logs", wholeLogs},
                       {"steps", std::move(list)},
                       {"sources", std::move(copied)}},
                      1);
}

Journal Journal::read(const fs::path& file)
{
    const auto refuse = [&](std::string_view cause) {
        throw Failure({.cause = std::string(cause),
                       .file = file.string(),
                       .advice = "What the fix replaced is in originals/ beside it."});
    };
    const auto document = readFile(file).and_then(parseJson);
    if (!document) {
        refuse(document.error().cause);
    }
    Journal journal;
    try {
        if (document->at("format_version") != journalFormat) {
            refuse("a later Assay wrote it");
        }
        journal = {document->at("applied_at"), document->at("actions"), document->at("whole_logs")};
        for (const Json& item : document->at("steps")) {
            Step step{percentDecoded(item.at("path").get<std::string>()), item.at("replaces"),
                      item.at("replaced_bytes")};
            if (!staysInsideTree(step.path)) {
                refuse("it names a path outside the submission");
            }
            step.placed = signatureFrom(item.at("placed"));
            step.kept = signatureFrom(item.value("kept", Json::array()));
            journal.steps.push_back(std::move(step));
        }
        for (const Json& item : document->value("sources", Json::array())) {
            journal.sources.push_back(
                {percentDecoded(item.at("path").get<std::string>()), item.at("size"), item.at("modified_ns")});
        }
    } catch (const Json::exception&) {
        refuse("a field is absent or of another type");
    }
    return journal;
}

} // namespace assay::submission

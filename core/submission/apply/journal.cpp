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

void sign(const fs::path& path, const std::string& relative, FinalBytes& bytes, Signature& signature)
{
    const auto status = sys::statusOf(path, sys::Links::Keep);
    std::error_code error;
    if (!status) {
        error.assign(errno, std::generic_category());
    } else if (status->type == fs::file_type::symlink) {
        signature[relative] = "link:" + fs::read_symlink(path, error).string();
    } else if (status->type == fs::file_type::regular) {
        signature[relative] = "sha256:" + bytes.sha256(*Content::onDisk({path.string(), status->stamp}));
    } else if (status->type == fs::file_type::directory) {
        signature[relative] = "folder";
        for (const auto& child : fs::directory_iterator(path, error)) {
            sign(child.path(), joinPath(relative, child.path().filename().string()), bytes, signature);
        }
    } else {
        signature[relative] = "other";
    }
    if (error) {
        throwFailure("Cannot read {}: {}.", path.string(), error.message());
    }
}

} // namespace

Signature signatureOf(const fs::path& path, Progress& progress)
{
    Signature signature;
    if (FinalBytes bytes(progress); isPresent(path)) {
        sign(path, "", bytes, signature);
    }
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

std::string Journal::text() const
{
    Json list = Json::array();
    for (const Step& step : steps) {
        Json placed = Json::array();
        for (const auto& [path, content] : step.placed) {
            placed.push_back(Json::array({percentEncoded(path), percentEncoded(content)}));
        }
        list.push_back({{"path", percentEncoded(step.path)},
                        {"replaces", step.replaces},
                        {"replaced_bytes", step.replacedBytes},
                        {"placed", std::move(placed)}});
    }
    return formatJson({{"format_version", journalFormat},
                       {"applied_at", appliedAt},
                       {"actions", actionCount},
                       {"whole_logs", wholeLogs},
                       {"steps", std::move(list)}},
                      1);
}

Journal Journal::read(const fs::path& file)
{
    const auto refuse = [&](std::string_view cause) {
        throwFailure("The journal {} cannot be used: {}. What the fix replaced is in originals/ beside it.",
                     file.string(), cause);
    };
    const auto document = readFile(file).and_then(parseJson);
    if (!document) {
        refuse(document.error().message());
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
            for (const Json& pair : item.at("placed")) {
                step.placed[percentDecoded(pair.at(0).get<std::string>())] =
                    percentDecoded(pair.at(1).get<std::string>());
            }
            journal.steps.push_back(std::move(step));
        }
    } catch (const Json::exception&) {
        refuse("a field is absent or of another type");
    }
    return journal;
}

} // namespace assay::submission

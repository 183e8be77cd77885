// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/checks/inspector.h"

#include "core/base/text.h"
#include "core/submission/checks/wording.h"

#include <nlohmann/json.hpp>

namespace assay::submission {

Inspector Inspector::about(std::string path) const
{
    Inspector other(round, options, cache, m_findings);
    other.m_path = std::move(path);
    return other;
}

Inspector Inspector::into(std::vector<Finding>& findings) const
{
    return Inspector(round, options, cache, findings).about(m_path);
}

void Inspector::record(const Rule& rule, Finding finding, std::optional<FaultKind> kind,
                       std::optional<Severity> severity) const
{
    finding.kind = kind.value_or(rule.kind);
    if (finding.kind == FaultKind::Closed && !isClosed()) {
        return;
    }
    const bool lenient = rule.kind == FaultKind::Review || (rule.clutter && !round.checker.refusesClutter);
    finding.severity = severity.value_or(lenient ? Severity::Warning : Severity::Error);
    finding.rule = &rule;
    if (!finding.isError()) {
        finding.state = ResultState::Valid;
    } else if (finding.state == ResultState::Valid) {
        finding.state = rule.state;
    }
    finding.path = m_path;
    if (constexpr std::size_t longestName = 255; finding.found.size() > longestName) {
        finding.found = excerpt(finding.found, longestName);
    }
    if (finding.advice.empty()) {
        finding.advice = rule.advice;
    }
    m_findings.push_back(std::move(finding));
}

void Inspector::raise(const Rule& rule, Finding finding) const
{
    record(rule, std::move(finding), {}, {});
}

void Inspector::raiseAs(FaultKind kind, const Rule& rule, Finding finding) const
{
    record(rule, std::move(finding), kind, {});
}

void Inspector::insist(const Rule& rule, Finding finding) const
{
    record(rule, std::move(finding), {}, Severity::Error);
}

void Inspector::warn(const Rule& rule, Finding finding) const
{
    record(rule, std::move(finding), {}, Severity::Warning);
}

void Inspector::unreadable(const Entry& file, std::string cause, int line) const
{
    cause = excerpt(cause, 200);
    if (!cause.empty() && cause[0] >= 'a' && cause[0] <= 'z') {
        cause[0] = static_cast<char>(cause[0] - 'a' + 'A');
    }
    const bool typedByHand = file.name().ends_with(".json") || file.name().ends_with(".yaml");
    raise(rules::fileUnreadable,
          {.file = file.path(),
           .line = line,
           .message =
               fmt::format("{} cannot be read{}. {}{}", file.name(), line > 0 ? fmt::format(" at line {}", line) : "",
                           cause, cause.ends_with('.') ? "" : "."),
           .advice = typedByHand ? "Correct the file, or copy it again from where it was made." : ""});
}

void Inspector::noteEncoding(const Entry& file, Encoding encoding, bool harmful) const
{
    if (encoding == Encoding::Utf8) {
        return;
    }
    record(rules::fileEncoding,
           {.file = file.path(),
            .line = 1,
            .message = fmt::format("{} is not plain UTF-8{}.", file.name(),
                                   harmful ? ", so MLCommons' checker cannot read it" : ""),
            .found = std::string(encodingName(encoding)),
            .required = "UTF-8 without a byte-order mark",
            .advice = file.name() == names::detailLog ? "Copy the log again, exactly as LoadGen wrote it." : ""},
           {}, harmful ? Severity::Error : Severity::Warning);
}

std::shared_ptr<const RunLog> Inspector::runLog(const Entry& file, bool alsoSha1) const
{
    auto log = file.isFile() ? readable(file, cache.runLog(file.content(), alsoSha1)) : nullptr;
    if (log) {
        noteEncoding(file, log->encoding, true);
    }
    return log;
}

std::shared_ptr<const DecodedText> Inspector::text(const Entry& file,
                                                   const std::function<bool(std::string_view)>& needsFirstLine) const
{
    auto decoded = file.isFile() ? readable(file, cache.text(file.content())) : nullptr;
    if (decoded && decoded->encoding != Encoding::Utf8) {
        const std::string_view firstLine = std::string_view(decoded->text).substr(0, decoded->text.find('\n'));
        noteEncoding(file, decoded->encoding, decoded->encoding != Encoding::Utf8WithMark || needsFirstLine(firstLine));
    }
    return decoded;
}

std::shared_ptr<const Document> Inspector::objectOnly(const Entry& file, std::shared_ptr<const Document> document) const
{
    if (document && !document->json->is_object()) {
        unreadable(file, fmt::format("It holds {} {} where named fields belong",
                                     document->json->is_array() ? "an" : "a", document->json->type_name()));
        return nullptr;
    }
    return document;
}

std::shared_ptr<const Document> Inspector::json(const Entry& file) const
{
    auto document = file.isFile() ? objectOnly(file, readable(file, cache.json(file.content()))) : nullptr;
    if (document) {
        noteEncoding(file, document->source.encoding, true);
    }
    return document;
}

std::shared_ptr<const Document> Inspector::yaml(const Entry& file, bool mustBeObject) const
{
    auto document = file.isFile() ? readable(file, cache.yaml(file.content())) : nullptr;
    if (document) {
        noteEncoding(file, document->source.encoding, document->source.encoding != Encoding::Utf8WithMark);
    }
    return mustBeObject ? objectOnly(file, std::move(document)) : document;
}

int lineOfKey(std::string_view json, std::string_view key)
{
    const std::string quoted = fmt::format("\"{}\"", key);
    for (auto place = json.find(quoted); place != std::string_view::npos; place = json.find(quoted, place + 1)) {
        if (trimmed(json.substr(place + quoted.size())).starts_with(':')) {
            return static_cast<int>(std::ranges::count(json.substr(0, place), '\n')) + 1;
        }
    }
    return 0;
}

bool isEmptyValue(const Json& value)
{
    if (value.is_string()) {
        return value.get_ref<const std::string&>().empty();
    }
    if (value.is_boolean()) {
        return !value.get<bool>();
    }
    return value.is_number() ? value.get<double>() == 0 : value.empty();
}

std::string valueAsText(const Json& value)
{
    return value.is_string() ? value.get<std::string>() : value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace assay::submission

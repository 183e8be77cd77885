// SPDX-License-Identifier: GPL-3.0-only
#include "core/thresholds/frameworks.h"

#include "core/base/text.h"

#include <algorithm>

namespace assay::thresholds {
namespace {

bool letterAt(std::string_view text, std::size_t at)
{
    return at < text.size() && text[at] >= 'a' && text[at] <= 'z';
}

bool digitAt(std::string_view text, std::size_t at)
{
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

/// Whether a name that has come this far goes on: "-llm" does, and "-v0.9" does not.
bool nameGoesOn(std::string_view text, std::size_t at)
{
    at += text.substr(at).starts_with('-') ? 1 : 0;
    return letterAt(text, at) && !(text[at] == 'v' && digitAt(text, at + 1));
}

bool startsName(std::string_view text, std::size_t at)
{
    at -= at > 0 && text[at - 1] == '-' ? 1 : 0;
    return at == 0 || !(letterAt(text, at - 1) || digitAt(text, at - 1));
}

std::vector<std::string> spellingsOf(std::string_view framework)
{
    static const std::vector<std::vector<std::string>> groups{{"pytorch", "torch"},
                                                              {"tensorflow", "tf"},
                                                              {"onnxruntime", "onnx runtime", "onnx-runtime"},
                                                              {"tensorrt", "trt"},
                                                              {"tensorrt-llm", "trt-llm", "trtllm", "tensorrt llm"}};
    auto name = lowerCase(trimmed(framework));
    const auto group = std::ranges::find_if(groups, [&](const auto& names) { return std::ranges::count(names, name); });
    return group == groups.end() ? std::vector{std::move(name)} : *group;
}

/// Where each mention of the framework ends, in a text in lower case.
std::vector<std::size_t> mentionEnds(std::string_view text, std::string_view framework)
{
    std::vector<std::size_t> ends;
    for (const auto& name : spellingsOf(framework)) {
        for (auto at = text.find(name); at != std::string_view::npos && !name.empty(); at = text.find(name, at + 1)) {
            if (startsName(text, at) && !nameGoesOn(text, at + name.size())) {
                ends.push_back(at + name.size());
            }
        }
    }
    std::ranges::sort(ends);
    return ends;
}

std::optional<Version> versionAtStart(std::string_view text)
{
    constexpr std::size_t longest = 120;
    constexpr std::string_view leads = " \t-_:=/@(";
    const bool attached = digitAt(text, 0);
    text = text.substr(std::min(text.find_first_not_of(leads), text.size()), longest);
    if (constexpr std::string_view word = "version"; text.starts_with(word)) {
        text.remove_prefix(std::min(text.find_first_not_of(leads, word.size()), text.size()));
    }
    text = text.substr(0, text.find_first_of(" \t\r\n,;"));
    for (auto length = text.size(); length > 0; --length) {
        // A cut inside a word would find a release candidate in "10.11-cuda12".
        if (letterAt(text, length - 1) && letterAt(text, length)) {
            continue;
        }
        if (const auto version = Version::parse(text.substr(0, length))) {
            // The digit of "Qwen3" is part of its name.
            return attached && version->release.size() == 1 ? std::nullopt : std::optional(*version);
        }
    }
    return std::nullopt;
}

} // namespace

bool namesFramework(std::string_view text, std::string_view framework)
{
    return !mentionEnds(lowerCase(text), framework).empty();
}

std::optional<Version> versionIn(std::string_view text, std::string_view framework)
{
    const auto lower = lowerCase(text);
    for (const auto end : mentionEnds(lower, framework)) {
        if (auto version = versionAtStart(std::string_view(lower).substr(end))) {
            return version;
        }
    }
    return std::nullopt;
}

std::string firstVersionedFramework(std::string_view text)
{
    const auto lower = lowerCase(text);
    for (std::size_t start = 0; start < lower.size(); ++start) {
        if (!letterAt(lower, start) || !startsName(lower, start)) {
            continue;
        }
        auto end = start + 1;
        while (nameGoesOn(lower, end)) {
            ++end;
        }
        if (versionAtStart(std::string_view(lower).substr(end))) {
            return std::string(text.substr(start, end - start));
        }
    }
    return {};
}

} // namespace assay::thresholds

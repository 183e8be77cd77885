// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/logs/run_log.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace assay::submission {
namespace {

/// Far above what LoadGen writes. They keep a strange log from costing memory or quadratic time.
constexpr std::size_t maxKeptItems = 2000;
constexpr std::size_t maxKeptErrors = 20;
constexpr std::size_t maxKeptCharacters = 2000;

} // namespace

bool isKeptLogKey(std::string_view key)
{
    constexpr std::array<std::string_view, 4> starts{"effective_", "result_", "early_stopping_", "power_"};
    constexpr std::array<std::string_view, 11> others{"sut_name",
                                                      "loadgen_version",
                                                      "test_datetime",
                                                      "qsl_reported_total_count",
                                                      "qsl_reported_performance_count",
                                                      "requested_use_token_latencies",
                                                      "requested_server_ttft_latency",
                                                      "requested_server_tpot_latency",
                                                      "generated_query_count",
                                                      "generated_query_duration",
                                                      "mean_output_tokens"};
    return std::ranges::any_of(starts, [&](std::string_view start) { return key.starts_with(start); }) ||
           std::ranges::find(others, key) != others.end();
}

void RunLog::add(std::string_view key, Value value, int line)
{
    if (m_items.size() >= maxKeptItems || key.size() > maxKeptCharacters || has(key)) {
        return;
    }
    if (m_items.empty()) {
        m_items.reserve(96);
        m_characters.reserve(4096);
    }
    Item item{static_cast<std::uint32_t>(m_characters.size()), static_cast<std::uint16_t>(key.size()), Type::Other,
              line};
    m_characters += key;
    const auto store = [&](Type type, std::uint64_t bits) {
        item.type = type;
        item.bits = bits;
    };
    if (const auto* flag = std::get_if<bool>(&value)) {
        store(Type::Flag, *flag ? 1 : 0);
    } else if (const auto* count = std::get_if<std::uint64_t>(&value)) {
        store(Type::Whole, *count);
    } else if (const auto* real = std::get_if<double>(&value)) {
        store(Type::Number, std::bit_cast<std::uint64_t>(*real));
    } else if (const auto* words = std::get_if<std::string_view>(&value)) {
        store(Type::Text, std::min(words->size(), maxKeptCharacters));
        m_characters += words->substr(0, maxKeptCharacters);
    }
    m_items.push_back(item);
}

void RunLog::addError(std::string message, int line)
{
    message.resize(std::min(message.size(), maxKeptCharacters));
    if (const auto known = std::ranges::find(m_errors, message, &ErrorLine::message); known != m_errors.end()) {
        ++known->count;
    } else if (m_errors.size() == maxKeptErrors) {
        ++m_errors.back().count;
    } else {
        m_errors.push_back({line, std::move(message)});
    }
}

void RunLog::finish()
{
    m_characters.shrink_to_fit();
    m_items.shrink_to_fit();
}

const RunLog::Item* RunLog::find(std::string_view key) const
{
    for (const Item& item : m_items) {
        if (item.keyLength == key.size() && std::string_view(&m_characters[item.keyOffset], key.size()) == key) {
            return &item;
        }
    }
    if (!isKeptLogKey(key)) {
        throw std::logic_error(fmt::format("a log was asked for {}, which isKeptLogKey() does not list", key));
    }
    return nullptr;
}

std::vector<std::string_view> RunLog::keys() const
{
    std::vector<std::string_view> all;
    all.reserve(m_items.size());
    for (const Item& item : m_items) {
        all.emplace_back(&m_characters[item.keyOffset], item.keyLength);
    }
    return all;
}

std::optional<double> RunLog::number(std::string_view key) const
{
    const Item* item = find(key);
    if (item != nullptr && item->type == Type::Whole) {
        return static_cast<double>(item->bits);
    }
    return item != nullptr && item->type == Type::Number ? std::optional(std::bit_cast<double>(item->bits))
                                                         : std::nullopt;
}

std::optional<std::uint64_t> RunLog::whole(std::string_view key) const
{
    const Item* item = find(key);
    return item != nullptr && item->type == Type::Whole ? std::optional(item->bits) : std::nullopt;
}

std::optional<std::string_view> RunLog::text(std::string_view key) const
{
    const Item* item = find(key);
    if (item == nullptr || item->type != Type::Text) {
        return std::nullopt;
    }
    return std::string_view(m_characters).substr(item->keyOffset + item->keyLength, item->bits);
}

bool RunLog::isOn(std::string_view key) const
{
    const Item* item = find(key);
    return item != nullptr && (item->type == Type::Flag ? item->bits != 0 : number(key).value_or(0) != 0);
}

int RunLog::line(std::string_view key) const
{
    const Item* item = find(key);
    return item == nullptr ? 0 : item->line;
}

std::string RunLog::shown(std::string_view key) const
{
    const Item* item = find(key);
    if (item == nullptr) {
        return "nothing: the log does not give it";
    }
    switch (item->type) {
    case Type::Flag:
        return item->bits != 0 ? "true" : "false";
    case Type::Whole:
        return std::to_string(item->bits);
    case Type::Number:
        return fmt::format("{}", std::bit_cast<double>(item->bits));
    case Type::Text: {
        const std::string words(*text(key));
        return words == "true" || words == "false" || parseNumber(words) ? fmt::format("\"{}\"", words) : words;
    }
    case Type::Other:
        break;
    }
    return "a value of another type";
}

std::size_t RunLog::fingerprint() const
{
    std::size_t hash = std::hash<std::string>()(m_characters);
    for (const Item& item : m_items) {
        hash = (std::rotl(hash, 23) ^ item.bits) * 0x9E3779B97F4A7C15;
    }
    return hash | 1;
}

} // namespace assay::submission

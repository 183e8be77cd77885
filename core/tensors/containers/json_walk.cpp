// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/containers/json_walk.h"

#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/tensors/damage.h"

#include <nlohmann/json.hpp>

namespace assay::tensors {
namespace {

class JsonWalker final : public nlohmann::json_sax<nlohmann::json> {
public:
    explicit JsonWalker(const std::function<void(const JsonLeaf&)>& visit) : m_visit(visit) {}

    bool null() override { return leaf(); }
    bool boolean(bool /*value*/) override { return leaf(); }
    bool number_integer(number_integer_t /*value*/) override { return leaf(); }
    bool number_unsigned(number_unsigned_t value) override { return leaf({}, value); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return leaf(); }
    bool string(string_t& text) override { return leaf(text); }
    bool binary(binary_t& /*value*/) override { return leaf(); }
    bool start_object(std::size_t /*count*/) override { return enter(); }
    bool start_array(std::size_t /*count*/) override { return enter(); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(string_t& text) override
    {
        m_path.back().key = text;
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& token, const nlohmann::json::exception&) override
    {
        throwDamage("its JSON is cut short or damaged{}",
                    token.empty() ? "" : " near '" + token.substr(token.size() - std::min(token.size(), 30UL)) + "'");
    }

private:
    bool leaf(std::string_view text = {}, std::optional<std::uint64_t> number = {})
    {
        m_visit({m_path, text, number});
        return advance();
    }

    bool enter()
    {
        if (std::ssize(m_path) >= limits::nesting) {
            throwFailure("its JSON is nested deeper than the limit of {}", limits::nesting);
        }
        m_path.emplace_back();
        return true;
    }

    bool leave()
    {
        m_path.pop_back();
        return advance();
    }

    bool advance()
    {
        if (!m_path.empty()) {
            ++m_path.back().index;
        }
        return true;
    }

    const std::function<void(const JsonLeaf&)>& m_visit;
    std::vector<JsonStep> m_path;
};

} // namespace

void walkJson(std::string_view text, const std::function<void(const JsonLeaf&)>& visit)
{
    JsonWalker walker(visit);
    nlohmann::json::sax_parse(text.begin(), text.end(), &walker);
}

} // namespace assay::tensors

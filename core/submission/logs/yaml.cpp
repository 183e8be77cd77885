// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/logs/yaml.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/submission/logs/text_lines.h"

#include <QRegularExpression>
#include <nlohmann/json.hpp>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <charconv>
#include <sstream>

namespace assay::submission {
namespace {

/// Aliases can make a small file stand for a huge document.
constexpr std::size_t maxYamlValues = 1'000'000;

/// By YAML 1.1, where 0600 is octal and 6e5 is text.
Json plainScalar(const YAML::Node& node)
{
    static const QRegularExpression integer(QStringLiteral(R"(\A[-+]?(?:0[0-7_]*|[1-9][\d_]*)\z)"));
    static const QRegularExpression real(QStringLiteral(R"(\A(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?\z)"));
    const QString written = QString::fromStdString(node.Scalar());
    std::string digits = node.Scalar();
    std::erase(digits, '_');
    const bool isInteger = integer.match(written).hasMatch();
    if (isInteger && digits[0] != '-') {
        digits.erase(0, digits[0] == '+' ? 1 : 0);
        std::uint64_t whole = 0;
        const int base = digits[0] == '0' ? 8 : 10;
        if (std::from_chars(digits.data(), digits.data() + digits.size(), whole, base).ec == std::errc()) {
            return whole;
        }
    }
    if (const auto number = isInteger || real.match(written).hasMatch() ? parseNumber(digits) : std::nullopt) {
        return *number;
    }
    bool flag = false;
    return written.size() > 1 && YAML::convert<bool>::decode(node, flag) ? Json(flag) : Json(node.Scalar());
}

class YamlConversion {
public:
    Json convert(const YAML::Node& node, int depth = 0)
    {
        if (depth > limits::nesting || ++m_values > maxYamlValues) {
            throwFailure("it is nested deeper than the limit of {}, or has over {} values", limits::nesting,
                         maxYamlValues);
        }
        const std::string& tag = node.Tag();
        if (tag.size() > 1 && (!tag.starts_with("tag:yaml.org,2002:") || contains(tag, "python/"))) {
            refuseLine(node.Mark().line + 1, "it has a tag that only the program which wrote it knows");
        }
        if (node.IsScalar()) {
            const bool plain = tag == "?";
            m_quotedTabs += plain ? 0 : std::ranges::count(node.Scalar(), '\t');
            return plain || tag.ends_with(":int") || tag.ends_with(":float") ? plainScalar(node) : Json(node.Scalar());
        }
        Json json = node.IsMap() ? Json::object() : node.IsSequence() ? Json::array() : Json();
        for (const auto& item : node) {
            if (!node.IsMap()) {
                json.push_back(convert(item, depth + 1));
            } else if (item.first.IsMap() || item.first.IsSequence()) {
                refuseLine(item.first.Mark().line + 1, "it has a list or a mapping where a name belongs");
            } else {
                json[item.first.Scalar()] = convert(item.second, depth + 1);
            }
        }
        return json;
    }

    /// The tabs in the quoted and block texts that were converted.
    std::ptrdiff_t quotedTabs() const { return m_quotedTabs; }

private:
    std::size_t m_values = 0;
    std::ptrdiff_t m_quotedTabs = 0;
};

void checkCharacters(std::string_view text, std::ptrdiff_t allowedTabs)
{
    const auto isControl = [](unsigned char letter) { return (letter < ' ' && letter != '\t') || letter == 127; };
    int number = 0;
    for (const std::string_view line : splitLines(text)) {
        ++number;
        allowedTabs -= std::ranges::count(line.substr(0, line.find('#')), '\t');
        if (allowedTabs < 0) {
            refuseLine(number, "it has a tab where YAML needs spaces");
        }
        if (std::ranges::any_of(line, isControl)) {
            refuseLine(number, "it has a control character");
        }
    }
}

struct IgnoredEvents : YAML::EventHandler {
    using Mark = YAML::Mark;
    using Style = YAML::EmitterStyle::value;

    void OnDocumentStart(const Mark&) override {}
    void OnDocumentEnd() override {}
    void OnNull(const Mark&, YAML::anchor_t) override {}
    void OnAlias(const Mark&, YAML::anchor_t) override {}
    void OnScalar(const Mark&, const std::string&, YAML::anchor_t, const std::string&) override {}
    void OnSequenceStart(const Mark&, const std::string&, YAML::anchor_t, Style) override {}
    void OnSequenceEnd() override {}
    void OnMapStart(const Mark&, const std::string&, YAML::anchor_t, Style) override {}
    void OnMapEnd() override {}
};

/// YAML::Load ignores whatever follows the first document, and YAML::LoadAll never ends on some such text. Both take
/// the end of the file for a closing quote, but not the mark that ends a document.
void checkSingleDocument(const std::string& text)
{
    std::istringstream stream(text + "\n...\n");
    YAML::Parser parser(stream);
    IgnoredEvents events;
    if (parser.HandleNextDocument(events) && parser) {
        throwFailure("it goes on after the end of its YAML document");
    }
}

} // namespace

Result<Json> parseYaml(const std::string& text)
{
    return guarded([&] {
        try {
            YamlConversion conversion;
            Json json = conversion.convert(YAML::Load(text));
            checkCharacters(text, conversion.quotedTabs());
            checkSingleDocument(text);
            return json;
        } catch (const YAML::Exception& error) {
            if (error.msg == YAML::ErrorMsg::DOC_IN_SCALAR) {
                throwFailure("it has a quote that is never closed");
            }
            refuseLine(error.mark.line + 1, "it is not YAML: " + error.msg);
        }
    });
}

} // namespace assay::submission

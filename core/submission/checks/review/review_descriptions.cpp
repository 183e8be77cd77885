// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/review_checks.h"
#include "core/submission/checks/wording.h"

#include <nlohmann/json.hpp>

namespace assay::submission {
namespace {

/// Whether one of `words` stands in a text, in any letter case and not as a part of a longer word.
bool hasAnyWord(std::string_view text, const std::vector<std::string>& words)
{
    const std::string lower = lowerCase(text);
    const auto isInWord = [&](std::size_t place) {
        return place < lower.size() && contains("abcdefghijklmnopqrstuvwxyz0123456789", {&lower[place], 1});
    };
    return std::ranges::any_of(words, [&](const std::string& given) {
        const std::string word = lowerCase(given);
        for (auto place = lower.find(word); place != std::string::npos; place = lower.find(word, place + 1)) {
            if ((place == 0 || !isInWord(place - 1)) && !isInWord(place + word.size())) {
                return true;
            }
        }
        return false;
    });
}

Finding remarkOnField(const Entry& file, const Document& document, const std::string& field, std::string message)
{
    return {.file = file.path(),
            .line = lineOfKey(document.source.text, field),
            .message = std::move(message),
            .found = valueAsText(document.json->at(field)),
            .field = field};
}

void reviewPlaceholders(const Inspector& inspector, const Entry& file, const Document& document)
{
    std::vector<std::string> unfilled;
    for (const auto& [name, value] : document.json->items()) {
        if (hasAnyWord(valueAsText(value), inspector.round.review.placeholders)) {
            unfilled.push_back(name);
        }
    }
    if (!unfilled.empty()) {
        const std::string message = fmt::format("{} still {} a placeholder.", excerpt(fewOf(unfilled)),
                                                unfilled.size() == 1 ? "holds" : "hold");
        inspector.raise(rules::reviewPlaceholder, remarkOnField(file, document, unfilled[0], message));
    }
}

} // namespace

void reviewDescription(const Inspector& inspector, const SystemFacts& system, const Entry& file,
                       const Document& document)
{
    reviewPlaceholders(inspector, file, document);
    reviewCounts(inspector, system, document);
}

void reviewMeasurementFile(const Inspector& inspector, const Entry& file, const Document& document)
{
    reviewPlaceholders(inspector, file, document);
    const std::string field = "retraining";
    const std::string answer = valueAsText(document.json->value(field, Json("")));
    if (inspector.isClosed() && hasAnyWord(answer, inspector.round.review.retrainingWords) &&
        !hasAnyWord(answer, {"no", "not", "none", "without"})) {
        Finding finding = remarkOnField(file, document, field,
                                        "The measurement file says that the model was retrained, which only the open "
                                        "division allows.");
        finding.required = "no";
        inspector.raise(rules::reviewRetraining, std::move(finding));
    }
}

} // namespace assay::submission

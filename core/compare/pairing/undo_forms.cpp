// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/compare/pairing/layer_slot.h"
#include "core/compare/pairing/sampling.h"

#include <algorithm>
#include <climits>
#include <map>

namespace assay::compare {
namespace {

/// What the layers of one dump have in common when they are stored in one way.
struct Habit {
    bool ofCandidate = true;
    Form::Kind kind = Form::Kind::Padded;
    std::int64_t block = 1;
    /// For padding: whether it is along the last axis.
    bool innermost = false;
    /// Whether its axes are in the other side's order.
    bool sameOrder = true;

    auto operator<=>(const Habit&) const = default;
};

/// A pair of which one layer may be stored in a form.
struct FormQuestion {
    const tensors::Layer* plain = nullptr;
    LayerSlot* slot = nullptr;
    bool ofCandidate = true;
    std::vector<Form> forms;
    /// The index of the form in which the values clearly agree, if there is one.
    std::optional<std::size_t> shown;

    Habit habitOf(const Form& form) const
    {
        return {ofCandidate, form.kind, form.block, form.axis + 1 == std::ssize(form.whole),
                form.shape() == plain->shape};
    }
    /// Then the layers can be compared as they are, too.
    bool sizesAgree() const { return plain->count() == slot->stored->count(); }
};

std::vector<FormQuestion> questionsOf(std::vector<SlotPair>& pairs)
{
    std::vector<FormQuestion> questions;
    for (auto& [reference, candidate] : pairs) {
        for (FormQuestion question :
             {FormQuestion{reference.stored, &candidate, true}, {candidate.stored, &reference, false}}) {
            question.forms = possibleForms(question.plain->shape, question.slot->stored->shape);
            if (!question.forms.empty()) {
                questions.push_back(std::move(question));
            }
        }
    }
    return questions;
}

void askValues(FormQuestion& question, Progress& progress)
{
    constexpr double clearlyAgree = 0.3;
    // Readings without a form come first, and so win a tie.
    std::vector<Reading> readings = readingsOf(question.plain->shape, question.slot->stored->shape);
    std::vector<std::optional<std::size_t>> formOf(readings.size());
    for (std::size_t i = 0; i < question.forms.size(); ++i) {
        std::ranges::move(readingsOf(question.plain->shape, question.forms[i]), std::back_inserter(readings));
        formOf.resize(readings.size(), i);
    }
    const auto overlay = bestOverlay(*question.plain, *question.slot->stored, readings, progress);
    if (overlay && overlay->beyondChance && overlay->distance < clearlyAgree) {
        question.shown = formOf[overlay->reading];
    }
}

/// Layers past a fault cannot show their own form, so they take that of the others.
class Habits {
public:
    explicit Habits(const std::vector<FormQuestion>& questions)
    {
        for (const FormQuestion& question : questions) {
            if (question.shown) {
                const Habit habit = question.habitOf(question.forms[*question.shown]);
                ++m_votes[habit];
                ++m_kinds[{habit.ofCandidate, habit.kind}];
            }
        }
    }

    const Form* choose(const FormQuestion& question)
    {
        const Form* best = nullptr;
        int mostVotes = -1;
        for (std::size_t i = 0; i < question.forms.size(); ++i) {
            const Form& form = question.forms[i];
            const int votes = question.shown == i ? INT_MAX : m_votes[question.habitOf(form)];
            if (isBorneOut(question, i) && votes > mostVotes) {
                best = &form;
                mostVotes = votes;
            }
        }
        return best;
    }

private:
    bool isBorneOut(const FormQuestion& question, std::size_t index)
    {
        const Form& form = question.forms[index];
        const int ofKind = m_kinds[{question.ofCandidate, form.kind}];
        switch (form.kind) {
        case Form::Kind::Blocked:
            // Five axes that fit four say so themselves.
            return question.slot->stored->shape.size() > 1 || m_votes[question.habitOf(form)] > 0;
        case Form::Kind::Padded:
            // One layer in which the candidate has less than the reference is more likely cut short.
            return ofKind > (question.ofCandidate ? 0 : 1);
        case Form::Kind::AllTokens:
            break;
        }
        return ofKind > 0;
    }

    std::map<Habit, int> m_votes;
    std::map<std::pair<bool, Form::Kind>, int> m_kinds;
};

std::string sentenceOn(Form::Kind kind, bool ofCandidate, std::size_t count)
{
    const std::string layers =
        fmt::format("{} of the {}", counted(count, "layer"), ofCandidate ? "candidate" : "reference");
    if (kind == Form::Kind::AllTokens) {
        return fmt::format("Compared only the last token of {}, as the other side has no more.", layers);
    }
    return kind == Form::Kind::Padded ? fmt::format("Left out the padding of {}.", layers)
                                      : fmt::format("Took the channels of {} out of their blocks.", layers);
}

} // namespace

void undoForms(std::vector<SlotPair>& pairs, std::vector<std::string>& notes, Progress& progress)
{
    // Every flat layer might be in blocks. A few tell whether the dump's are.
    constexpr std::size_t mostAskedOfOneSize = 12;
    std::vector<FormQuestion> questions = questionsOf(pairs);
    std::vector<FormQuestion*> asked;
    std::size_t ofOneSize = 0;
    for (FormQuestion& question : questions) {
        if (!question.sizesAgree() || ++ofOneSize <= mostAskedOfOneSize) {
            asked.push_back(&question);
        }
    }
    parallelFor(asked.size(), [&](std::size_t i) { askValues(*asked[i], progress); });
    Habits habits(questions);
    std::map<std::pair<Form::Kind, bool>, std::size_t> done;
    for (const FormQuestion& question : questions) {
        if (const Form* form = habits.choose(question)) {
            question.slot->converted = form->applyTo(*question.slot->stored);
            ++done[{form->kind, question.ofCandidate}];
        }
    }
    for (const auto& [what, count] : done) {
        notes.push_back(sentenceOn(what.first, what.second, count));
    }
}

} // namespace assay::compare

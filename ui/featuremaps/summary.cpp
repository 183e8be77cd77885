// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/summary.h"

#include "core/base/text.h"
#include "ui/featuremaps/input/files.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/strings.h"

namespace assay::ui::featuremaps {
namespace {

QString formatsOf(const compare::Inputs& inputs)
{
    const QString reference = qs(inputs.reference->format);
    const QString candidate = qs(inputs.candidate->format);
    QString models;
    if (inputs.model && !namesModel(fromPath(inputs.reference->path))) {
        models = inputs.candidateModel && inputs.candidateModel != inputs.model ? QObject::tr("with both models")
                                                                                : QObject::tr("with a model");
    }
    return dotted({reference == candidate ? reference : QObject::tr("%1 and %2").arg(reference, candidate),
                   inputs.baseline ? QObject::tr("baseline %1").arg(nameOf(inputs.baseline->path)) : QString(),
                   models});
}

std::vector<Headline::Figure> headlineFigures(const compare::Comparison& comparison)
{
    std::vector<Headline::Figure> figures;
    const auto add = [&](Status status, std::size_t count, const QString& words) {
        if (count > 0) {
            figures.push_back({status, words.arg(qs(formatNumber(double(count))))});
        }
    };
    const auto countIf = [&](auto holds) { return std::size_t(std::ranges::count_if(comparison.layers, holds)); };
    add(Status::Info, comparison.count(compare::Status::Compared), QObject::tr("%1 compared"));
    add(Status::Info, comparison.inputs.pool.size() > 1 ? comparison.inputs.pool.size() : 0, QObject::tr("%1 inputs"));
    add(Status::Error, countIf([](const auto& layer) { return layer.figures.newNan > 0 || layer.figures.newInf > 0; }),
        QObject::tr("%1 with NaN or Inf"));
    add(Status::Warning, comparison.count(compare::Status::Unreadable), QObject::tr("%1 unreadable"));
    add(Status::Warning, comparison.count(compare::Status::SizeMismatch), QObject::tr("%1 of another size"));
    add(Status::Neutral, comparison.count(compare::Status::Missing), QObject::tr("%1 missing"));
    add(Status::Inferred, countIf([](const auto& layer) { return !layer.permutation.empty(); }),
        QObject::tr("%1 transposed"));
    return figures;
}

} // namespace

void summarise(const Study& study, Headline& headline)
{
    const compare::Inputs& inputs = study.comparison.inputs;
    const Opened& opened = *study.opened;
    headline.setTitle(opened.title.isEmpty() ? pairTitle(inputs.reference->path, inputs.candidate->path) : opened.title,
                      dotted({study.settings.swapped ? QObject::tr("Sides swapped") : QString(),
                              opened.detail.isEmpty() ? formatsOf(inputs) : opened.detail}));
    headline.setFigures(headlineFigures(study.comparison));
}

} // namespace assay::ui::featuremaps

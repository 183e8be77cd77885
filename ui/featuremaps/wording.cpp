// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/wording.h"

#include "core/base/text.h"
#include "ui/widgets/strings.h"

#include <QDir>
#include <QObject>

#include <cmath>

namespace assay::ui::featuremaps {

QString numberText(std::optional<double> value, int digits)
{
    if (!value) {
        return qs("–");
    }
    if (!std::isfinite(*value)) {
        return qs(std::isnan(*value) ? "NaN" : (*value > 0 ? "Inf" : "-Inf"));
    }
    const double size = std::abs(*value);
    if (size >= 100 && size < 1e6) {
        return QString::number(*value, 'g', std::max(digits, int(std::log10(size + 0.5)) + 1));
    }
    return QString::number(*value + 0.0, 'g', digits);
}

QString percentText(std::optional<double> percent)
{
    if (!percent) {
        return numberText(percent);
    }
    if (*percent > 0 && *percent < 0.01) {
        return qs("<0.01%");
    }
    if (*percent > 99.99 && *percent < 100) {
        return qs(">99.99%");
    }
    return QString::number(*percent, 'f', *percent == 0 || *percent == 100 ? 0 : 2) + u'%';
}

QString decibelText(std::optional<double> decibels)
{
    if (decibels && std::isfinite(*decibels)) {
        return QString::number(*decibels, 'f', 1) + qs(" dB");
    }
    return decibels > 0 ? QObject::tr("exact") : numberText(decibels);
}

QString bareDecibelText(std::optional<double> decibels)
{
    return decibels ? decibelText(decibels).remove(qs(" dB")) : QString();
}

QString stepsText(std::optional<double> steps)
{
    return steps && *steps < 100 ? QString::number(*steps, 'f', 2) : numberText(steps, 3);
}

QString cosineText(std::optional<double> cosine)
{
    if (!cosine || !(*cosine < 1 - 1e-12)) {
        return numberText(cosine);
    }
    if (*cosine > 0.9999999) {
        return qs(">0.9999999");
    }
    return QString::number(*cosine, 'f', std::max(4, int(-std::log10(1 - *cosine)) + 2));
}

QString shapeText(const tensors::Shape& shape)
{
    return qs(tensors::formatShape(shape));
}

Remark remarkOn(const compare::Comparison& comparison, std::size_t layer)
{
    const compare::LayerResult& result = comparison.layers[layer];
    switch (result.status) {
    case compare::Status::Missing:
        return {Status::Neutral, QObject::tr("missing")};
    case compare::Status::SizeMismatch:
        return {Status::Warning, QObject::tr("size differs")};
    case compare::Status::Unreadable:
        return {Status::Warning, QObject::tr("unreadable")};
    case compare::Status::Compared:
        break;
    }
    const compare::Figures& figures = result.figures;
    const QString special = qs(figures.nan > 0 ? "NaN" : "Inf");
    if (figures.newNan > 0 || figures.newInf > 0) {
        return {Status::Error, special};
    }
    if (comparison.diagnosis.suspectAt(layer)) {
        return {Status::Error, QObject::tr("suspect")};
    }
    if (figures.unlike > 0) {
        return {Status::Error, special};
    }
    if (result.filter.maskLevel) {
        return {Status::Info, QObject::tr("masked")};
    }
    if (figures.nan > 0 || figures.inf > 0) {
        return {Status::Info, special};
    }
    return figures.finite() == 0 ? Remark{Status::Neutral, QObject::tr("empty")} : Remark();
}

QStringList figurePhrases(const compare::PairResult& layer)
{
    if (layer.status != compare::Status::Compared) {
        return {layer.problem.empty() ? QObject::tr("The candidate has no partner for this layer.")
                                      : qs(layer.problem)};
    }
    const compare::Figures& figures = layer.figures;
    QStringList phrases;
    if (figures.nan > 0) {
        phrases.append(qs(counted(figures.nan, "NaN", "NaN")));
    }
    if (figures.inf > 0) {
        phrases.append(qs(counted(figures.inf, "Inf", "Inf")));
    }
    if (figures.finite() == 0) {
        return phrases << QObject::tr("No finite pair of values");
    }
    phrases << QObject::tr("Error rate %1").arg(percentText(figures.judgedErrorRate()))
            << QObject::tr("SNR %1").arg(decibelText(figures.snr()));
    if (layer.steps) {
        phrases << QObject::tr("%1 steps RMS").arg(stepsText(layer.steps->rms));
    }
    return phrases << QObject::tr("Cosine %1").arg(cosineText(figures.cosine()))
                   << QObject::tr("Largest error %1").arg(numberText(figures.maxAbs(), 3));
}

QString scoreTitle(bool hasTokens)
{
    return hasTokens ? QObject::tr("Worst part") : QObject::tr("Worst channel");
}

bool namesCulprit(const compare::Diagnosis& diagnosis)
{
    return diagnosis.startsAt.has_value();
}

QString nameOf(const fs::path& path)
{
    return QDir(fromPath(path)).dirName();
}

QString pairTitle(const fs::path& reference, const fs::path& candidate)
{
    const QStringList first = QDir::cleanPath(fromPath(reference)).split(u'/');
    const QStringList second = QDir::cleanPath(fromPath(candidate)).split(u'/');
    if (first == second) {
        return first.back();
    }
    qsizetype parts = 1;
    while (parts < std::min(first.size(), second.size()) && first.last(parts) == second.last(parts)) {
        ++parts;
    }
    return QObject::tr("%1 vs %2").arg(first.last(parts).join(u'/'), second.last(parts).join(u'/'));
}

QString capitalised(std::string_view words)
{
    return qs(words).left(1).toUpper() + qs(words).mid(1);
}

QString dotted(QStringList phrases)
{
    phrases.removeAll(QString());
    return phrases.join(qs("  ·  "));
}

} // namespace assay::ui::featuremaps

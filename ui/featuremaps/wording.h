// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/comparison.h"
#include "ui/widgets/theme.h"

#include <QString>

/// How the workspace words figures and layers.
namespace assay::ui::featuremaps {

/// A dash if it is undefined; "NaN", "Inf" and "-Inf" for those.
QString numberText(std::optional<double> value, int digits = 4);
/// Never "0%" or "100%" for a rate that is not.
QString percentText(std::optional<double> percent);
/// "exact" for an infinite SNR.
QString decibelText(std::optional<double> decibels);
/// The same without the unit, and empty if it is undefined.
QString bareDecibelText(std::optional<double> decibels);
QString stepsText(std::optional<double> steps);
/// Never "1" for a cosine that visibly is not.
QString cosineText(std::optional<double> cosine);
/// "[1, 8, 24, 24]", for a shape or a position.
QString shapeText(const tensors::Shape& shape);

/// What stands out about a layer, as an icon's status and a word or two. The words are empty if nothing does.
struct Remark {
    Status status = Status::Neutral;
    QString words;
};
Remark remarkOn(const compare::Comparison& comparison, std::size_t layer);

/// The error rate, SNR and so on as phrases, or why there are none.
QStringList figurePhrases(const compare::PairResult& layer);
/// What the SNR of a layer's worst channel, token or feature is called.
QString scoreTitle(bool hasTokens);

/// Whether the diagnosis blames a layer.
bool namesCulprit(const compare::Diagnosis& diagnosis);

/// The last part of the path of a file or folder.
QString nameOf(const fs::path& path);
/// "a.npz vs b.npz", with the folders that tell two equal names apart.
QString pairTitle(const fs::path& reference, const fs::path& candidate);

QString capitalised(std::string_view words);
/// Joins phrases with middle dots.
QString dotted(QStringList phrases);

} // namespace assay::ui::featuremaps

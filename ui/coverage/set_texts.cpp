// SPDX-License-Identifier: GPL-3.0-only
#include "ui/coverage/set_texts.h"

#include "core/base/text.h"
#include "core/coverage/report.h"
#include "ui/widgets/strings.h"

namespace assay::ui::coverage {
namespace {

std::vector<std::string> remarksOn(const ModelSet& set)
{
    const auto& summary = set.summary();
    std::vector<std::string> remarks;
    if (set.isPartial()) {
        remarks.push_back(fmt::format("Stopped after {}.", counted(summary.trend.size(), "model")));
    }
    if (!summary.skipped.empty()) {
        remarks.push_back(counted(summary.skipped.size(), "file") + " could not be read.");
    }
    if (summary.uncountedTotal() > 0) {
        remarks.push_back(counted(summary.uncountedTotal(), "node") + " could not be counted.");
    }
    if (summary.modelsWithOpenSizes > 0) {
        remarks.push_back(openSizeNote(summary, std::get<MeasureOptions>(set.source()).openSize));
    }
    return remarks;
}

void showOneSet(Headline& headline, const ModelSet& set)
{
    const auto total = set.summary().total();
    headline.setTitle(set.name(),
                      qs(counted(total.operators, "operator") + " in " + counted(set.summary().trend.size(), "model")));
    headline.setFigures({{Status::Info, qs(coverageText(set.summary()))}});
}

void showTwoSets(Headline& headline, const ShownSets& sets)
{
    QStringList lines;
    std::vector<Headline::Figure> figures;
    for (std::size_t i = 0; i < sets.size(); ++i) {
        const QString lead = setLetter(i) + qs(": ");
        const auto total = sets[i]->summary().total();
        lines.append(lead + sets[i]->name() + qs(" (" + counted(total.operators, "operator") + ')'));
        // Two whole sentences would leave no room for the sets' names.
        const Summary& summary = sets[i]->summary();
        figures.push_back(
            {Status::Info, lead + qs(fmt::format("{}/{} operators, {}/{} pairs", summary.coveredOperators(),
                                                 operatorCount, summary.coveredPairs(), pairCount))});
    }
    headline.setTitle(lines[0], lines[1]);
    headline.setFigures(figures);
}

} // namespace

QString nameOfModels(const QStringList& paths)
{
    const QString first = paths.first().section(u'/', -1, -1, QString::SectionSkipEmpty);
    return paths.size() == 1 ? first : QObject::tr("%1 and %2 more").arg(first, QString::number(paths.size() - 1));
}

QString nameOfGenerated(const GenerateOptions& options)
{
    return QObject::tr("generated, seed %1").arg(options.seed);
}

void showHeadline(Headline& headline, const ShownSets& sets)
{
    if (sets.empty()) {
        headline.setTitle(QObject::tr("No models yet"));
        headline.setFigures({});
    } else if (sets.size() == 1) {
        showOneSet(headline, *sets[0]);
    } else {
        showTwoSets(headline, sets);
    }
}

void showRemarks(Banner& banner, const ShownSets& sets, std::function<void()> showList)
{
    std::vector<std::string> lines;
    bool skipped = false;
    bool listed = false;
    for (std::size_t i = 0; i < sets.size(); ++i) {
        if (const auto remarks = remarksOn(*sets[i]); !remarks.empty()) {
            lines.push_back((sets.size() > 1 ? "Set " + setLetter(i).toStdString() + ": " : "") + join(remarks, " "));
        }
        skipped = skipped || !sets[i]->summary().skipped.empty();
        listed = listed || skipped || sets[i]->summary().uncountedTotal() > 0;
    }
    std::vector<Banner::Offer> offers;
    if (listed) {
        offers.push_back({QObject::tr("Show why"), std::move(showList)});
    }
    if (!lines.empty()) {
        banner.showMessage(skipped ? Status::Warning : Status::Info, qs(join(lines, " ")), std::move(offers));
    }
}

} // namespace assay::ui::coverage

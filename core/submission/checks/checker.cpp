// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/checks/checker.h"

#include "core/base/parallel.h"
#include "core/submission/checks/system_checks.h"
#include "core/submission/checks/tree_checks.h"

namespace assay::submission {

template <typename T>
std::shared_ptr<const T> Checker::Memory<T>::recall(const std::string& path,
                                                    const std::function<bool(const T&)>& stillHolds)
{
    const std::scoped_lock lock(m_mutex);
    std::vector<Ptr>& values = m_values[path];
    const auto found =
        std::find_if(values.rbegin(), values.rend(), [&](const Ptr& value) { return stillHolds(*value); });
    if (found == values.rend()) {
        return nullptr;
    }
    std::rotate(found.base() - 1, found.base(), values.end());
    return values.back();
}

template <typename T>
void Checker::Memory<T>::keep(const std::string& path, Ptr value)
{
    constexpr std::size_t keptPerPath = 8;
    const std::scoped_lock lock(m_mutex);
    std::vector<Ptr>& values = m_values[path];
    if (values.size() == keptPerPath) {
        values.erase(values.begin() +
                     1); // The oldest is usually that of the tree on disk, which every plan starts from.
    }
    values.push_back(std::move(value));
}

template <typename T>
std::shared_ptr<const T> Checker::shared(Memory<T>& memory, const std::string& path, std::shared_ptr<const T> fresh)
{
    if (auto earlier = memory.recall(path, [&](const T& known) { return known == *fresh; })) {
        return earlier;
    }
    memory.keep(path, fresh);
    return fresh;
}

Checker::Checker(RoundPtr round, CheckOptions options, std::shared_ptr<FileCache> cache)
    : m_round(std::move(round)), m_options(std::move(options)), m_cache(std::move(cache))
{
}

std::shared_ptr<const ModelReport> Checker::model(const Tree& tree, const std::string& path, const SystemFacts& system)
{
    const auto stillHolds = [&](const KnownModel& known) {
        return known.system == system && known.readings.holdFor(tree);
    };
    if (const auto known = m_models.recall(path, stillHolds)) {
        return {known, &known->report};
    }
    constexpr int modelDepth = 5;
    const auto fresh = std::make_shared<KnownModel>(KnownModel{system, Readings(tree, modelDepth)});
    const Tree watched = m_options.once ? tree : fresh->readings.watchedTree();
    const Entry folder = Entry(watched) / path;
    std::vector<Finding> unused;
    fresh->report = checkModel(inspector(unused), folder, system);
    if (!m_options.once) {
        m_models.keep(path, fresh);
    } else if (folder.exists()) {
        m_cache->forget(*folder.node());
    }
    return {fresh, &fresh->report};
}

std::shared_ptr<const SubmitterReport> Checker::submitter(const Tree& tree, const std::string& path, Progress& progress,
                                                          bool counted)
{
    const Entry folder = Entry(tree) / path;
    const auto fresh = std::make_shared<KnownSubmitter>(KnownSubmitter{.root = tree.root(), .report = {path}});
    std::shared_ptr<SubmitterReport> report(fresh, &fresh->report);
    if (!folder.isFolder()) {
        report->facts = std::make_shared<SubmitterFacts>(SubmitterFacts{m_round->layout});
        return report;
    }
    fresh->basis = folder.node()->hasLinks ? tree.root().get() : folder.node();
    if (const auto known =
            m_submitters.recall(path, [&](const KnownSubmitter& other) { return other.basis == fresh->basis; })) {
        return {known, &known->report};
    }
    const Inspector ofSubmitter = inspector(report->findings).about(path);
    report->facts =
        shared(m_submitterFacts, path, std::make_shared<const SubmitterFacts>(readSubmitter(ofSubmitter, folder)));
    checkSubmitter(ofSubmitter, folder, *report->facts);

    const std::vector<Entry> systems = (folder / "results").folders();
    report->systems.resize(systems.size());
    parallelFor(systems.size(), [&](std::size_t systemIndex) {
        SystemReport& system = report->systems[systemIndex];
        const Entry& entry = systems[systemIndex];
        system.facts = checkSystem(inspector(system.findings).about(entry.path()), entry, report->facts);
        system.facts.description = shared(m_descriptions, entry.path(), system.facts.description);
        const std::vector<Entry> models = entry.folders();
        system.models.resize(models.size());
        parallelFor(models.size(), [&](std::size_t index) {
            progress.stopIfCancelled();
            system.models[index] = model(tree, models[index].path(), system.facts);
            progress.advance(counted ? system.models[index]->results.size() : 0);
        });
    });
    m_submitters.keep(path, fresh);
    if (m_options.once) {
        m_cache->forget(*folder.node());
    }
    return report;
}

std::vector<Entry> submittersOf(const Tree& tree, const Scope& scope)
{
    std::vector<Entry> submitters;
    for (const std::string_view division : divisions) {
        for (Entry& folder : (Entry(tree) / division).folders()) {
            if (scope.covers(division, folder.name())) {
                submitters.push_back(std::move(folder));
            }
        }
    }
    return submitters;
}

} // namespace assay::submission

// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/checks/checker.h"

#include "core/base/parallel.h"
#include "core/submission/checks/system_checks.h"
#include "core/submission/checks/tree_checks.h"

namespace assay::submission {

template <typename T>
std::shared_ptr<const T> Checker::Memory<T>::recall(const std::string& path, const Key& key)
{
    const std::scoped_lock lock(m_mutex);
    std::vector<Item>& items = m_items[path];
    const auto found = std::ranges::find(items, key, &Item::key);
    if (found == items.end()) {
        return nullptr;
    }
    std::rotate(found, found + 1, items.end());
    return items.back().report;
}

template <typename T>
void Checker::Memory<T>::keep(const std::string& path, Key key, NodePtr root, std::shared_ptr<const T> report)
{
    constexpr std::size_t keptPerPath = 8;
    const std::scoped_lock lock(m_mutex);
    std::vector<Item>& items = m_items[path];
    if (items.size() == keptPerPath) {
        items.erase(items.begin() + 1); // The oldest is usually that of the tree on disk, which every plan starts from.
    }
    items.push_back({std::move(key), std::move(root), std::move(report)});
}

Checker::Checker(RoundPtr round, CheckOptions options, std::shared_ptr<FileCache> cache)
    : m_round(std::move(round)), m_options(std::move(options)), m_cache(std::move(cache))
{
}

std::vector<const void*> Checker::inputsOf(const Entry& model, const SystemFacts& system) const
{
    const Entry root(model.tree());
    const Layout layout = system.submitter->layout;
    std::vector<const void*> inputs{nameOf(layout).data(),
                                    m_round->benchmarkFor(std::string(model.name()), system.submitter->mapping)};
    const auto add = [&](const Entry& entry) {
        inputs.push_back(entry.node());
        if (entry.exists() && entry.node()->hasLinks) {
            inputs.push_back(root.node());
        }
    };
    add(model);
    add(root / descriptionPath(system.path));
    add(root / designPowerPath(system.path));
    add(root / leadingNames(model.path(), 2) / m_options.modelMappingFile);
    if (layout == Layout::Split) {
        add(root / inArea(model.path(), "measurements"));
        add(root / inArea(model.path(), "compliance"));
    }
    if (usesCodePerModel(*m_round, layout)) {
        inputs.push_back(codeOfModel(model, *m_cache).node());
    }
    if (m_round->classicChecker) {
        for (const Entry& document : powerDocumentsAbove(placesOf(model, layout).settings, 2)) {
            inputs.push_back(document.node());
        }
    }
    return inputs;
}

std::shared_ptr<const ModelReport> Checker::model(const Tree& tree, const std::string& path, const SystemFacts& system)
{
    const Entry folder = Entry(tree) / path;
    auto key = inputsOf(folder, system);
    auto report = m_models.recall(path, key);
    if (!report) {
        std::vector<Finding> unused;
        report = std::make_shared<ModelReport>(checkModel(inspector(unused), folder, system));
        m_models.keep(path, std::move(key), tree.root(), report);
        if (m_options.once && folder.exists()) {
            m_cache->forget(*folder.node());
        }
    }
    return report;
}

std::shared_ptr<const SubmitterReport> Checker::submitter(const Tree& tree, const std::string& path, Progress& progress,
                                                          bool counted)
{
    const Entry folder = Entry(tree) / path;
    const auto report = std::make_shared<SubmitterReport>(SubmitterReport{path});
    if (!folder.isFolder()) {
        report->facts = std::make_shared<SubmitterFacts>(SubmitterFacts{m_round->layout});
        return report;
    }
    std::vector<const void*> key{folder.node()->hasLinks ? tree.root().get() : folder.node()};
    if (auto known = m_submitters.recall(path, key)) {
        return known;
    }
    const Inspector ofSubmitter = inspector(report->findings).about(path);
    report->facts = std::make_shared<SubmitterFacts>(readSubmitter(ofSubmitter, folder));
    checkSubmitter(ofSubmitter, folder, *report->facts);

    const std::vector<Entry> systems = (folder / "results").folders();
    report->systems.resize(systems.size());
    parallelFor(systems.size(), [&](std::size_t systemIndex) {
        SystemReport& system = report->systems[systemIndex];
        const Entry& entry = systems[systemIndex];
        system.facts = checkSystem(inspector(system.findings).about(entry.path()), entry, report->facts);
        const std::vector<Entry> models = entry.folders();
        system.models.resize(models.size());
        parallelFor(models.size(), [&](std::size_t index) {
            progress.stopIfCancelled();
            system.models[index] = model(tree, models[index].path(), system.facts);
            progress.advance(counted ? system.models[index]->results.size() : 0);
        });
    });
    m_submitters.keep(path, std::move(key), tree.root(), report);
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

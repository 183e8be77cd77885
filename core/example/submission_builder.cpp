// SPDX-License-Identifier: GPL-3.0-only
#include "core/example/submission_builder.h"

#include "core/example/made_up_logs.h"
#include "core/submission/apply/tree_writer.h"
#include "core/submission/checks/checker.h"

#include <nlohmann/json.hpp>

namespace assay::example {

using namespace submission;

SubmissionBuilder::SubmissionBuilder(std::string_view round, std::optional<Layout> layout)
    : m_round(orThrow(builtInRound(round))), m_layout(layout.value_or(m_round->layout))
{
}

void SubmissionBuilder::addSystem(const std::string& path, const std::string& type)
{
    const std::string_view submitter = leadingNames(path, 2);
    const bool network = isWithin(path, "network");
    Json description;
    for (const std::string& field : m_round->requiredSystemFields) {
        description[field] = "made up";
    }
    for (const std::string& field : network ? m_round->networkSystemFields : std::vector<std::string>()) {
        description[field] = field == "is_network" ? "true" : "made up";
    }
    description.update({{"division", leadingNames(path, 1)},
                        {"submitter", lastName(submitter)},
                        {"system_name", lastName(path)},
                        {"system_type", type},
                        {"status", m_round->systemStatuses.at(0)},
                        {"number_of_nodes", 1},
                        {"accelerators_per_node", type == "edge" ? 1 : 8}});
    write(descriptionPath(path), formatJson(description));
    write(joinPath(submitter, "documentation/calibration.md"), "This submission is made up. Nothing was calibrated.\n");
    write(joinPath(submitter, usesMergedNames(*m_round, m_layout) ? "src/README.md" : "code/README.md"), "Made up.\n");
}

void SubmissionBuilder::addResult(const std::string& path, bool withPower, std::optional<double> speed)
{
    const std::string model(lastName(parentPath(path)));
    const Benchmark* benchmark = m_round->benchmarkFor(model, {});
    const auto scenario = scenarioNamed(lastName(path));
    if (benchmark == nullptr || !scenario) {
        throwFailure("{} is not a result of {}.", path, m_round->name);
    }
    const MadeUpRun run{*m_round, *benchmark, *scenario, speed.value_or(1000 + m_resultCount++),
                        isWithin(path, "network")};
    const auto writeAll = [&](const std::string& folder, const Files& files) {
        for (const auto& [name, bytes] : files) {
            write(joinPath(folder, name), bytes);
        }
    };
    writeAll(path, withPower ? powerFiles(run) : performanceFiles(run));
    writeAll(path, accuracyFiles(run));
    writeAll(testsOf(path), isWithin(path, "open") ? Files() : complianceFiles(run));
    writeAll(settingsOf(path), {{"README.md", "A made-up run.\n"}, {"user.conf", "*.*.target_qps = 1\n"}});

    Json measurement;
    for (const std::string& field : m_round->measurementFields) {
        measurement[field] = "made up";
    }
    write(measurementFile(Entry(m_tree) / settingsOf(path), usesMergedNames(*m_round, m_layout)).path(),
          formatJson(measurement));
    if (usesCodePerModel(*m_round, m_layout)) {
        write(fmt::format("{}/code/{}/README.md", leadingNames(path, 2), model), "Made up.\n");
    }
    if (withPower && m_round->checker.needsPowerDocuments) {
        writeAll(std::string(leadingNames(settingsOf(path), 4)),
                 {{"analyzer_table.md", "Made up.\n"}, {"power_settings.md", "Made up.\n"}});
    } else if (withPower) {
        write(designPowerPath(leadingNames(path, 4)),
              "Rack:\n  Min PSUs Needed: 2\n  PSUs:\n  - PowerCapacityWatts: 3000\n  - PowerCapacityWatts: 2000\n"
              "  - PowerCapacityWatts: 4000\n");
    }
}

void SubmissionBuilder::write(const std::string& path, std::string bytes)
{
    put(path, Node::file(Content::inMemory(std::move(bytes))));
}

void SubmissionBuilder::put(const std::string& path, NodePtr node)
{
    m_tree = m_tree.with(path, std::move(node));
}

void SubmissionBuilder::copy(const std::string& from, const std::string& to)
{
    put(to, m_tree.find(from));
}

void SubmissionBuilder::move(const std::string& from, const std::string& to)
{
    copy(from, to);
    remove(from);
}

std::string SubmissionBuilder::read(const std::string& path) const
{
    return orThrow(m_tree.read(path));
}

void SubmissionBuilder::replace(const std::string& path, std::string_view old, std::string_view with)
{
    std::string text = read(path);
    const auto place = text.find(old);
    if (place == std::string::npos) {
        throwFailure("{} does not hold \"{}\".", path, old);
    }
    write(path, text.replace(place, old.size(), with));
}

void SubmissionBuilder::setLogValue(const std::string& log, std::string_view key, const Json& value, bool isError)
{
    write(log, withLogValue(read(log), key, value, isError));
}

void SubmissionBuilder::setJson(const std::string& path, const std::string& pointer, const Json& value)
{
    Json document = orThrow(parseJson(read(path)));
    const Json::json_pointer place(pointer);
    if (value.is_null()) {
        document[place.parent_pointer()].erase(place.back());
    } else {
        document[place] = value;
    }
    write(path, formatJson(document));
}

std::string SubmissionBuilder::settingsOf(const std::string& result) const
{
    return placesOf(Entry(m_tree) / result, m_layout).settings.path();
}

std::string SubmissionBuilder::testsOf(const std::string& result) const
{
    return placesOf(Entry(m_tree) / result, m_layout).tests.path();
}

Submission SubmissionBuilder::opened(const CheckOptions& options) const
{
    const auto cache = std::make_shared<FileCache>();
    return {.tree = m_tree,
            .scope = {.submitter = options.submitter},
            .options = options,
            .round = m_round,
            .cache = cache,
            .checker = std::make_shared<Checker>(m_round, options, cache)};
}

Result<> SubmissionBuilder::writeTo(const fs::path& folder) const
{
    return guarded([&] {
        Progress unwatched;
        FinalBytes bytes(unwatched);
        Disk& disk = Disk::orReal(nullptr);
        disk.makeFolders(fs::absolute(folder).parent_path());
        writeNode(disk, bytes, m_tree.root(), folder);
    });
}

} // namespace assay::example

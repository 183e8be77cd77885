// SPDX-License-Identifier: GPL-3.0-only
#include "core/sources/models.h"

#include "core/base/text.h"
#include "core/replay/replay.h"

#include <algorithm>

namespace assay::sources {
namespace {

constexpr std::array allRoles{Reference, Candidate, Baseline};

/// Of compare::Inputs or compare::InputDumps.
auto& sideOf(auto& dumps, Role role)
{
    return role == Reference ? dumps.reference : role == Candidate ? dumps.candidate : dumps.baseline;
}

/// In the order of the pool.
std::vector<runtime::Feed> pairedWithPool(const std::vector<runtime::Feed>& feeds, const compare::Inputs& inputs)
{
    if (inputs.pool.size() <= 1 && feeds.size() == 1) {
        return feeds;
    }
    if (inputs.pool.empty()) {
        throwFailure(
            "There are {}, but only one dump to compare with. Give one input, or pool a folder that has a dump "
            "for each.",
            counted(feeds.size(), "input"));
    }
    std::vector<runtime::Feed> paired;
    paired.reserve(inputs.pool.size());
    for (const compare::InputDumps& input : inputs.pool) {
        const auto found = std::ranges::find(feeds, input.name, &runtime::Feed::name);
        if (found == feeds.end()) {
            throwFailure("No input is named {}, as one of the dumps is.", input.name);
        }
        paired.push_back(*found);
    }
    return paired;
}

} // namespace

ModelSides::ModelSides(const DumpRequest& request, Progress& progress) : m_request(request)
{
    const auto read = [&](const fs::path& path) {
        progress.begin("Reading " + path.filename().string());
        return orThrow(graph::Model::read(path));
    };
    for (const Role role : allRoles) {
        std::error_code absent;
        if (const fs::path& path = request.dumps[role].path;
            graph::isModelName(path) && !fs::is_directory(path, absent)) {
            m_sides[role] = read(path);
        }
    }
    if (request.dumps[Candidate].path.empty()) {
        m_sides[Candidate] = m_sides[Reference];
    }
    m_reference = request.model.empty() ? m_sides[Reference] : read(request.model);
    m_candidate = request.candidateModel.empty() ? m_sides[Candidate] : read(request.candidateModel);
}

std::optional<Role> ModelSides::firstDump() const
{
    for (const Role role : allRoles) {
        if (!m_sides[role] && (role == Reference || !m_request.dumps[role].path.empty())) {
            return role;
        }
    }
    return std::nullopt;
}

std::optional<DumpRequest> ModelSides::dumpsToOpen() const
{
    const auto standIn = firstDump();
    if (!standIn) {
        return std::nullopt;
    }
    DumpRequest dumps = m_request;
    for (const Role role : allRoles) {
        if (m_sides[role]) {
            dumps.dumps[role] = m_request.dumps[*standIn];
        }
    }
    return dumps;
}

void ModelSides::complete(compare::Inputs& inputs, Progress& progress) const
{
    runtime::Models models{m_reference,
                           m_candidate,
                           m_sides[Reference] && m_sides[Reference] == m_reference,
                           m_sides[Candidate] && m_sides[Candidate] == m_candidate,
                           {},
                           m_request.runtime};
    const graph::ModelPtr model = m_reference ? m_reference : m_candidate;
    if (std::ranges::count(m_sides, nullptr) < std::ssize(m_sides)) {
        models.feeds = runSides(inputs, progress);
    } else if (!m_request.input.files.empty() || m_request.input.seed) {
        throwFailure("Inputs are for a side that is an ONNX model, and both sides are dumps.");
    } else if (model) {
        models.feeds = guarded([&] { return feedsOf(*model, inputs, progress); }).value_or(models.feeds);
    }
    if (m_candidate) {
        inputs.candidateModel = {m_candidate, &m_candidate->graph()};
    }
    if (model) {
        inputs.model = {model, &model->graph()};
        inputs.models = std::make_shared<const runtime::Models>(std::move(models));
    }
    if (model && m_request.replay) {
        inputs.replay = [models = inputs.models](compare::Comparison& comparison, Progress& replaying) {
            replay::addOwnErrors(*models, comparison, replaying);
        };
    }
}

std::vector<runtime::Feed> ModelSides::feedsOf(const graph::Model& model, const compare::Inputs& inputs,
                                               Progress& progress) const
{
    const auto dumpSide = firstDump();
    if (!dumpSide || !m_request.input.files.empty() || m_request.input.seed) {
        std::vector<runtime::Feed> feeds = orThrow(makeFeeds(model, m_request.input, progress));
        return dumpSide ? pairedWithPool(feeds, inputs) : std::move(feeds);
    }
    std::vector<runtime::Feed> feeds;
    const auto add = [&](const std::string& name, const tensors::DumpPtr& dump) {
        const auto feed = runtime::feedFrom(model, {name, dump->layers}, dump->path);
        if (!feed) {
            throw Failure({.cause = feed.error().message(), .advice = "Name a file that has the inputs (--input)."});
        }
        feeds.push_back(*feed);
    };
    for (const compare::InputDumps& input : inputs.pool) {
        add(input.name, sideOf(input, *dumpSide));
    }
    if (feeds.empty()) {
        add("input", sideOf(inputs, *dumpSide));
    }
    return feeds;
}

std::vector<runtime::Feed> ModelSides::runSides(compare::Inputs& inputs, Progress& progress) const
{
    const graph::Model& first = **std::ranges::find_if(m_sides, [](const auto& model) { return model != nullptr; });
    std::vector<runtime::Feed> feeds = feedsOf(first, inputs, progress);
    if (feeds.size() > 1 && inputs.pool.empty()) {
        inputs.pool.resize(feeds.size());
        std::ranges::transform(feeds, inputs.pool.begin(),
                               [](const auto& feed) { return compare::InputDumps{feed.name}; });
    }
    runtime::Runtime runtime(m_request.runtime);
    for (const Role role : allRoles) {
        if (!m_sides[role]) {
            continue;
        }
        std::vector<runtime::Feed> own(feeds.size());
        std::ranges::transform(feeds, own.begin(), [&](const runtime::Feed& feed) {
            return orThrow(feedFrom(*m_sides[role], feed, first.path()));
        });
        std::vector<tensors::Dump> dumps = orThrow(runtime.dumpLayers(*m_sides[role], own, false, progress));
        sideOf(inputs, role) = std::make_shared<const tensors::Dump>(dumps.front());
        for (std::size_t i = 0; i < inputs.pool.size(); ++i) {
            sideOf(inputs.pool[i], role) = std::make_shared<const tensors::Dump>(std::move(dumps[i]));
        }
    }
    return feeds;
}

} // namespace assay::sources

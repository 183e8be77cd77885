// SPDX-License-Identifier: GPL-3.0-only
#include "core/runtime/stages.h"

#include "core/graph/inference.h"
#include "core/runtime/child.h"
#include "core/runtime/types.h"

#include <algorithm>
#include <numeric>

namespace assay::runtime {
namespace {

using Names = std::vector<std::string>;
using LayersByName = std::unordered_map<std::string, tensors::Layer>;

constexpr double stageBytes = 64 << 20;
/// A size that shape inference cannot tell is guessed from the node's inputs, so a stage risks only a few.
constexpr int guessesInStage = 32;
/// Finding one bad node takes a few refusals. Past this many, the model as a whole is what the runtime refuses.
constexpr int mostRefusals = 400;

double bytesOf(const tensors::Layer& layer)
{
    return static_cast<double>(layer.count() * sizeOf(layer.type));
}

class StagedRun {
public:
    StagedRun(Child& child, const graph::Model& model, const std::vector<Feed>& feeds, const Request& request,
              Progress& progress)
        : m_child(child),
          m_model(model),
          m_request(request),
          m_progress(progress),
          m_fed(feeds.size()),
          m_made(feeds.size())
    {
        for (std::size_t i = 0; i < feeds.size(); ++i) {
            for (const tensors::Layer& layer : feeds[i].layers) {
                m_fed[i].emplace(layer.name, layer);
            }
        }
        if (request.wanted.size() > 1 && !request.optimise) {
            inferSizes();
        }
    }

    /// Computes a stage that starts at this wanted tensor, and returns how many it has.
    std::size_t runFrom(std::size_t first)
    {
        Names stage;
        double bytes = 0;
        int guesses = 0;
        for (const std::string& name : std::span(m_request.wanted).subspan(first)) {
            guesses += m_sizes.contains(name) ? 0 : 1;
            bytes += estimate(name);
            if (!m_request.optimise && !stage.empty() && (bytes > stageBytes || guesses > guessesInStage)) {
                break;
            }
            stage.push_back(name);
        }
        computeOrSplit(stage);
        return stage.size();
    }

    LayersOfFeeds layers(std::size_t first, std::size_t count) const
    {
        LayersOfFeeds layers(m_made.size());
        for (std::size_t i = 0; i < m_made.size(); ++i) {
            for (const std::string& name : std::span(m_request.wanted).subspan(first, count)) {
                layers[i].push_back(m_made[i].at(name));
            }
        }
        return layers;
    }

private:
    /// Goes by the largest of the feeds.
    void inferSizes()
    {
        graph::Graph graph = m_model.graph();
        for (auto& [name, value] : graph.values) {
            value.shape = value.constant ? value.shape : std::nullopt;
        }
        const auto total = [](const LayersByName& fed) {
            return std::accumulate(fed.begin(), fed.end(), 0.0,
                                   [](double sum, const auto& entry) { return sum + bytesOf(entry.second); });
        };
        for (const auto& [name, layer] : *std::ranges::max_element(m_fed, {}, total)) {
            graph.values[name] = {onnxNameOf(layer.type), layer.shape};
        }
        inferShapes(graph);
        for (const auto& [name, value] : graph.values) {
            if (value.shape && graph::isFixed(*value.shape)) {
                const auto width = double(sizeOf(typeOfOnnxName(value.type).value_or(tensors::ElementType::Float32)));
                m_sizes[name] = std::accumulate(value.shape->begin(), value.shape->end(), width, std::multiplies());
            }
        }
    }

    double estimate(const std::string& name)
    {
        if (const auto known = m_sizes.find(name); known != m_sizes.end()) {
            return known->second;
        }
        double largest = 0;
        if (const graph::Node* node = m_model.producerOf(name)) {
            for (const std::string& input : node->inputs) {
                const auto known = m_sizes.find(input);
                largest = std::max(largest, known != m_sizes.end() ? known->second : m_guesses[input]);
            }
        }
        return m_guesses[name] = largest;
    }

    /// Null if that feed's run has not got the tensor.
    const tensors::Layer* atHand(std::size_t feed, const std::string& name) const
    {
        for (const LayersByName* layers : {&m_fed[feed], &m_made[feed]}) {
            if (const auto found = layers->find(name); found != layers->end() && found->second.source) {
                return &found->second;
            }
        }
        return nullptr;
    }

    bool isGiven(const std::string& name) const
    {
        for (std::size_t feed = 0; feed < m_fed.size(); ++feed) {
            if (atHand(feed, name) == nullptr) {
                return false;
            }
        }
        return true;
    }

    void compute(const Names& wanted)
    {
        const graph::Model::Needs needs = m_model.needsOf(wanted, [&](const auto& name) { return isGiven(name); });
        if (!needs.lacking.empty()) {
            throwFailure("there are no values for the model's input \"{}\"", needs.lacking.front());
        }
        Names types(needs.given.size());
        std::ranges::transform(needs.given, types.begin(),
                               [&](const std::string& name) { return onnxNameOf(atHand(0, name)->type); });
        m_child.load(m_model.part(wanted, needs, types), m_model.path().parent_path(),
                     m_request.optimise ? Child::Level::All : Child::Level::None, m_progress);
        for (std::size_t feed = 0; feed < m_fed.size(); ++feed) {
            std::vector<tensors::Layer> inputs;
            inputs.reserve(needs.given.size());
            for (const std::string& name : needs.given) {
                inputs.emplace_back(*atHand(feed, name)).name = m_model.inputNameOf(name, needs);
            }
            for (const tensors::Layer& layer : m_child.run(inputs, wanted, m_progress)) {
                m_sizes[layer.name] = std::max(m_sizes[layer.name], bytesOf(layer));
                m_made[feed][layer.name] = layer;
            }
        }
    }

    /// Halves a stage that the runtime refuses, until the tensors at fault are alone.
    void computeOrSplit(const Names& wanted)
    {
        const Result<> done = guarded([&] { compute(wanted); });
        if (done) {
            return;
        }
        if (!m_request.keepGoing || done.error().kind != Error::Kind::Input || !m_child.alive()) {
            throw Failure(done.error());
        }
        if (wanted.size() > 1 && ++m_refusals <= mostRefusals) {
            const auto middle = wanted.begin() + std::ssize(wanted) / 2;
            computeOrSplit({wanted.begin(), middle});
            computeOrSplit({middle, wanted.end()});
            return;
        }
        for (LayersByName& made : m_made) {
            for (const std::string& name : wanted) {
                made[name] = {.name = name, .problem = done.error().cause};
            }
        }
    }

    Child& m_child;
    const graph::Model& m_model;
    const Request& m_request;
    Progress& m_progress;
    /// One for each feed.
    std::vector<LayersByName> m_fed;
    std::vector<LayersByName> m_made;
    /// In bytes.
    std::unordered_map<std::string, double> m_sizes;
    std::unordered_map<std::string, double> m_guesses;
    int m_refusals = 0;
};

} // namespace

LayersOfFeeds runInStages(Child& child, const graph::Model& model, const std::vector<Feed>& feeds,
                          const Request& request, const Listener& finished, Progress& progress)
{
    if (feeds.empty()) {
        return {};
    }
    child.beginResults(progress);
    StagedRun run(child, model, feeds, request, progress);
    for (std::size_t done = 0; done < request.wanted.size();) {
        const std::size_t count = run.runFrom(done);
        finished(run.layers(done, count));
        done += count;
    }
    return run.layers(0, request.wanted.size());
}

} // namespace assay::runtime

// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/apply/apply.h"
#include "core/submission/layout.h"
#include "tests/core/submission/faulty_disk.h"
#include "tests/fixtures/submission/loose_runs.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>
#include <rapidcheck.h>

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

namespace {

/// Uniform at every size, and shrinks toward 0.
int draw(int count)
{
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, count));
}

bool oneIn(int count)
{
    return draw(count) == count - 1;
}

void plantResultFault(SubmissionBuilder& builder, const std::string& result)
{
    const std::string accuracy = result + "/accuracy/accuracy.txt";
    const std::vector<std::function<void()>> faults{
        [&] { invalidateRun(builder, result); },
        [&] { removeResult(builder, result); },
        [&] { builder.remove(result); },
        [&] { builder.setLogValue(result + "/accuracy/mlperf_log_detail.txt", "qsl_reported_total_count", 5); },
        [&] {
            builder.remove(builder.testsOf(result) + "/TEST01"), builder.remove(builder.testsOf(result) + "/TEST06");
        },
        [&] {
            builder.write(
                accuracy,
                "accuracy=1%\n{'rouge1': 44.1, 'rouge2': 22, 'rougeL': 28.4, 'tokens_per_sample': 290}\nhash=a\n");
        },
        [&] { untruncate(builder, result); },
        [&] { builder.write(accuracy, "\xEF\xBB\xBF" + builder.read(accuracy)); },
        [&] { builder.remove(builder.settingsOf(result) + "/user.conf"); },
        [&] { builder.write(result + runLog, builder.read(result + runLog).substr(0, 500)); },
        [&] { builder.write(result + (oneIn(2) ? "/accuracy/.DS_Store" : "/accuracy/notes.txt"), "x"); },
        [&] { builder.put(result + "/old/empty", Node::folder()); },
        [&] { builder.remove(result + "/performance/power/client.log"); },
        [&] { builder.copy(result, fmt::format("{}/{}", parentPath(result), oneIn(2) ? "offline" : "SERVER")); },
    };
    faults[draw(static_cast<int>(faults.size()))]();
}

void addDrawnSystem(SubmissionBuilder& builder, const std::string& system)
{
    const bool edge = lastName(system) == "box";
    builder.addSystem(system, edge ? "edge" : "datacenter");
    const Strings models =
        edge ? Strings{"resnet50", "3d-unet-99.9", "3d-unet-99"} : Strings{"llama2-70b-99.9", "llama2-70b-99"};
    for (const std::string& model : models) {
        if (&model != models.data() && !oneIn(2)) {
            continue;
        }
        const bool lower = oneIn(5);
        const ScenarioSet& wanted =
            builder.round().benchmarkFor(model, {})->scenarios.at(edge ? SystemType::Edge : SystemType::Datacenter);
        for (const Scenario scenario : allScenarios) {
            if (wanted.allows(scenario)) {
                const std::string name(nameOf(scenario));
                const std::string result = fmt::format("{}/{}/{}", system, model, lower ? lowerCase(name) : name);
                builder.addResult(result, oneIn(12));
                if (oneIn(3)) {
                    plantResultFault(builder, result);
                }
            }
        }
    }
    if (oneIn(6)) {
        builder.setJson(descriptionPath(system), oneIn(3) ? "/cooling" : "/submitter", "");
    }
}

struct Drawn {
    SubmissionBuilder builder;
    FixOptions options;
};

Drawn drawCase()
{
    const auto drawLayout = [] {
        return oneIn(4) ? std::optional(oneIn(2) ? Layout::Split : Layout::Merged) : std::nullopt;
    };
    const char* round = oneIn(2) ? "v5.1" : "v6.0";
    Drawn drawn{SubmissionBuilder(round, drawLayout())};
    addDrawnSystem(drawn.builder, oneIn(2) ? box : rack);
    for (const char* system : {"closed/Acme/results/rack2", "open/Acme/results/box", "open/Acme/results/rack"}) {
        if (oneIn(4)) {
            addDrawnSystem(drawn.builder, system);
        }
    }
    for (const auto& option : fixSwitches()) {
        drawn.options.*option.member = oneIn(6);
    }
    drawn.options.layout = drawLayout();
    return drawn;
}

/// Results with their verdicts and values, then findings.
Strings gistOf(const Report& report)
{
    Strings lines;
    for (const ResultRecord& record : report.results) {
        lines.push_back(
            fmt::format("{} {} {} {}", record.path, record.valid, record.value.value_or(-1), record.power.has_value()));
    }
    for (const Finding& finding : report.findings) {
        lines.push_back(fmt::format("{} {} {}", finding.rule->id, finding.path, finding.file));
    }
    return lines;
}

Strings stepsOf(const Plan& plan, std::string_view submitter)
{
    Strings steps;
    for (const Action& action : plan.actions) {
        if (lastName(leadingNames(action.path, 2)) == submitter) {
            steps.push_back(fmt::format("{} {}", action.id, action.selected));
            std::ranges::transform(action.operations, std::back_inserter(steps), describe);
        }
    }
    return steps;
}

/// The runs of another drawn system, faults and all, on their way into the tree at `scratch`/tree.
Plan drawnAdding(const Scratch& scratch, const Submission& tree, bool replace)
{
    SubmissionBuilder source(tree.round->name);
    const bool edge = oneIn(2);
    addDrawnSystem(source, edge ? box : rack);
    const std::string model = edge ? resnet : llama;
    SubmissionBuilder pile(tree.round->name);
    source.addResult(model + "/Offline", oneIn(4), 100 + draw(2000));
    for (const Entry& result : (Entry(source.tree()) / model).folders()) {
        scatterRuns(source, result.path(), pile, fmt::format("{}/{}", result.name(), draw(2)));
    }
    orThrow(pile.writeTo(scratch / "pile"));
    const AddRequest request{oneIn(4) ? "open" : "",       "Acme", std::string(lastName(parentPath(model))),
                             std::string(lastName(model)), {},     replace};
    return orThrow(plannedAdding(tree, {scratch / "pile"}, request));
}

/// Empty for a tree without results.
std::optional<Plan> drawnPaperwork(const Submission& tree)
{
    Progress progress;
    const Report report = orThrow(check(tree, progress));
    if (report.results.empty()) {
        return std::nullopt;
    }
    const std::string& result = report.results.at(draw(static_cast<int>(report.results.size()))).path;
    Form form = completedForm(tree, std::string(leadingNames(result, oneIn(2) ? 4 : 6)));
    for (int edits = draw(4); edits > 0; --edits) {
        const Strings values{"", "0", "a \"b\" \\", "é\n}"};
        orThrow(form.set(form.fields.at(draw(static_cast<int>(form.fields.size()))).name, values.at(draw(4))));
    }
    form.reach = oneIn(2) ? Form::Reach::All : Form::Reach::One;
    return orThrow(planForm(tree, form, progress));
}

/// Applies a plan to a copy and in place, and undoes it.
void requireFaithful(const Scratch& scratch, const Plan& plan)
{
    const CheckOptions round{.round = plan.after.round};
    const Snapshot before = snapshotOf(scratch / "tree");
    FaultyDisk disk;
    Progress progress;
    orThrow(saveCopy(plan, scratch / "copy", progress, &disk));
    RC_ASSERT(snapshotOf(scratch / "tree", true) == before);
    RC_ASSERT(gistOf(orThrow(check(openFolder(scratch / "copy", round), progress))) == gistOf(plan.after));
    const Snapshot copy = snapshotOf(scratch / "copy");
    std::size_t previewed = 0;
    walk(plan.fixed.tree.root(), "", [&](const std::string& path, const NodePtr& node) {
        if (node->isFile() && !node->content->hashedLog()) {
            RC_ASSERT(copy.at(path) == *node->content->read());
        }
        return ++previewed > 0;
    });
    RC_ASSERT(previewed == copy.size() + 1);

    orThrow(applyInPlace(plan, progress, &disk));
    RC_ASSERT(snapshotOf(scratch / "tree") == copy);
    if (plan.changesAnything()) {
        orThrow(undo(scratch / "tree", progress, &disk));
    }
    RC_ASSERT(snapshotOf(scratch / "tree", true) == before);
}

NodePtr listedBackwards(const NodePtr& node)
{
    std::vector<Node::Child> children;
    for (auto child = node->children.rbegin(); child != node->children.rend(); ++child) {
        children.push_back({child->name, listedBackwards(child->node)});
    }
    return node->isFolder() ? Node::folder(std::move(children)) : node;
}

} // namespace

class PromisesTest : public QObject {
    Q_OBJECT

private slots:
    void applyingGivesThePreviewAndDestroysNoByte()
    {
        QVERIFY(rc::check([] {
            const auto [builder, options] = drawCase();
            const Scratch scratch;
            orThrow(builder.writeTo(scratch / "tree"));
            requireFaithful(scratch, planned(openFolder(scratch / "tree", {.round = builder.round().name}), options));
        }));
    }

    void addingIsFaithfulAndReplacesNothingUnasked()
    {
        QVERIFY(rc::check([] {
            const SubmissionBuilder builder = drawCase().builder;
            const Scratch scratch;
            orThrow(builder.writeTo(scratch / "tree"));
            const bool replace = oneIn(2);
            const Plan plan =
                drawnAdding(scratch, openFolder(scratch / "tree", {.round = builder.round().name}), replace);
            walk(plan.original.tree.root(), "", [&](const std::string& path, const NodePtr& node) {
                RC_ASSERT(replace || !node->isFile() || plan.fixed.tree.find(path) == node);
                return true;
            });
            const Snapshot runs = snapshotOf(scratch / "pile");
            requireFaithful(scratch, plan);
            RC_ASSERT(snapshotOf(scratch / "pile") == runs);
        }));
    }

    void paperworkIsFaithfulAndTouchesNoRun()
    {
        QVERIFY(rc::check([] {
            const SubmissionBuilder builder = drawCase().builder;
            const Scratch scratch;
            orThrow(builder.writeTo(scratch / "tree"));
            const auto plan = drawnPaperwork(openFolder(scratch / "tree", {.round = builder.round().name}));
            if (!plan) {
                RC_DISCARD("no results");
            }
            for (const Action& action : plan->actions) {
                RC_ASSERT(!contains(action.path, "/performance/") && !contains(action.path, "/accuracy/"));
                RC_ASSERT(!action.path.ends_with(".json") ||
                          plan->fixed.tree.read(action.path).and_then(parseJson).has_value());
            }
            requireFaithful(scratch, *plan);
        }));
    }

    void noValidResultIsLostAndNoMeasurementEdited()
    {
        QVERIFY(rc::check([] {
            const auto [builder, options] = drawCase();
            const Plan plan = planned(builder.opened(), options);
            for (const ResultRecord& record : plan.before.results) {
                const ResultRecord* after = plan.after.result(record.path);
                const auto modelIsFaulty = [&](const ResultRecord& other) {
                    return !other.valid && parentPath(other.path) == parentPath(record.path);
                };
                const bool goesWithItsModel = record.division == "closed" &&
                                              !plan.fixed.tree.find(parentPath(record.path)) &&
                                              std::ranges::any_of(plan.before.results, modelIsFaulty);
                if (record.valid && !goesWithItsModel) {
                    RC_ASSERT(after != nullptr);
                    RC_ASSERT(after->valid && after->logFingerprint == record.logFingerprint &&
                              after->power.has_value() == record.power.has_value());
                }
            }
            std::set<const Content*> measured;
            walk(builder.tree().root(), "", [&](const std::string&, const NodePtr& node) {
                measured.insert(node->content.get());
                return true;
            });
            walk(plan.fixed.tree.root(), "", [&](const std::string& path, const NodePtr& node) {
                if (contains(path, "/performance/") || path.ends_with("_detail.txt")) {
                    RC_ASSERT(measured.contains(node->content.get()));
                }
                return true;
            });
        }));
    }

    void aFixedTreeNeedsNoFix()
    {
        QVERIFY(rc::check([] {
            auto [builder, options] = drawCase();
            const Plan first = planned(builder.opened(), options);
            builder.put("", first.fixed.tree.root());
            RC_ASSERT(actionsOf(planned(builder.opened(), options)) == Strings());
        }));
    }

    void neitherListingOrderNorOtherSubmittersMatter()
    {
        QVERIFY(rc::check([] {
            auto [builder, options] = drawCase();
            const Strings alone = stepsOf(planned(builder.opened(), options), "Acme");
            addDrawnSystem(builder, "closed/Aardvark/results/box");
            addDrawnSystem(builder, "open/Zebra/results/rack");
            builder.put("", listedBackwards(builder.tree().root()));
            RC_ASSERT(stepsOf(planned(builder.opened(), options), "Acme") == alone);
        }));
    }
};

ASSAY_TEST(PromisesTest)
#include "promises_test.moc"

// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/accuracy_figures.h"
#include "core/submission/fix/stages.h"
#include "core/submission/fix/text_repairs.h"

namespace assay::submission {
namespace {

void truncateIn(Workbench& bench, const std::string& result, const std::string& folder, bool own)
{
    if (own && !(bench.at(folder) / names::accuracyText).isFile()) {
        return;
    }
    Edit edit(bench.tree());
    const Cut cut = hashAndCut(bench, edit, folder, own);
    if (edit.operations().empty() && edit.obstacle().empty()) {
        if (!cut.caution.empty()) {
            bench.note(result, cut.caution);
        }
        return;
    }
    const std::string name = own ? "accuracy log" : fmt::format("accuracy log of {}", lastName(parentPath(folder)));
    Proposal proposal{{.kind = "truncate-log",
                       .path = joinPath(folder, names::accuracyLog),
                       .title = fmt::format("{} the {}", cut.cuts ? "Hash and truncate" : "Hash", name),
                       .reason = cut.cuts ? fmt::format("It has {}. A submission holds its two ends and its SHA-256.",
                                                        formatBytes(cut.wholeBytes))
                                          : "accuracy.txt must give the log's SHA-256.",
                       .rules = {&rules::accuracyTruncation, &rules::uploadSize}},
                      std::move(edit)};
    if (!cut.caution.empty()) {
        proposal.action.cautions.push_back(cut.caution);
    }
    proposal.changes.push_back({ResultChange::Kind::Repaired, result, result});
    bench.propose(std::move(proposal));
}

} // namespace

Cut hashAndCut(const Workbench& bench, Edit& edit, const std::string& folder, bool own)
{
    const Tree tree = edit.tree();
    Entry log = Entry(tree) / folder / names::accuracyLog;
    const Entry file = Entry(tree) / folder / names::accuracyText;
    if (!log.isFile()) {
        return {};
    }
    const auto text = file.isFile() ? bench.checker().cache().text(file.content()).value_or(nullptr)
                                    : std::make_shared<const DecodedText>();
    if (!text) {
        return {};
    }
    const bool hashed = !hashLineOf(text->text).empty();
    // A link only gets its hash, which is that of its target before the target's own result cut it.
    const NodePtr node = tree.find(log.path());
    const bool linked = node && node->isLink() && !hashed;
    if (const Entry whole = Entry(bench.context().submission.tree) / log.path(); linked && whole.isFile()) {
        log = whole;
    }
    const bool tooLarge = log.size() > bench.round().maxAccuracyLogBytes;
    if (hashed && !(own && tooLarge)) {
        return {};
    }
    if (const auto small = tooLarge ? nullptr : bench.checker().cache().text(log.content()).value_or(nullptr);
        !tooLarge && (!small || contains(small->text, "..."))) {
        return {.caution = own && !isWithin(folder, "open")
                               ? "The accuracy log is already cut and its hash is lost. Put the whole log back, and "
                                 "the fix will hash it."
                               : ""};
    }
    Cut cut{tooLarge && !linked, log.size(),
            hashed ? "accuracy.txt has a hash already, which is replaced. If that was the hash of an older run, "
                     "so may be the score: run the accuracy script again."
                   : ""};
    auto [before, after] = aroundHash(text->text);
    edit.write(file.path(), Content::withHashOf(log.content(), std::move(before), std::move(after)), text->text);
    if (cut.cuts) {
        edit.truncate(log.path());
    }
    return cut;
}

void truncateLogs(Workbench& bench)
{
    bench.forEachModel([&](const SystemReport&, const ModelReport& model) {
        for (const ResultRecord& record : model.results) {
            truncateIn(bench, record.path, joinPath(record.path, "accuracy"), true);
            const Entry tests = placesOf(bench.at(record.path), record.layout).tests;
            std::vector<std::string> folders;
            for (const std::string_view test : testsWithHashedLog) {
                if (tests.isFolder() && tests.node()->child(test)) {
                    folders.push_back(fmt::format("{}/{}/accuracy", tests.path(), test));
                }
            }
            for (const std::string& folder : folders) {
                truncateIn(bench, record.path, folder, false);
            }
        }
    });
}

} // namespace assay::submission

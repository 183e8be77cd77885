// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/snapshot.h"

#include "core/regression/gate.h"
#include "ui/widgets/strings.h"

#include <QThreadPool>

namespace assay::ui::submission {
namespace {

/// The notes of a plan are listed like findings.
const Rule notRepairedRule{.id = "left out", .description = "The plan leaves something out.", .extra = true};

/// Freeing the listing of a large tree takes long enough to be felt, so the last owner leaves it to another thread.
template <typename T>
std::shared_ptr<const T> freedInBackground(std::unique_ptr<T> value)
{
    return {value.release(), [](const T* old) { QThreadPool::globalInstance()->start([old] { delete old; }); }};
}

FileStamp stampOf(const fs::path& path)
{
    const auto file = InputFile::open(path);
    return file ? file->stamp() : FileStamp();
}

/// Whether the folder holds any runs. If so, they become the snapshot.
bool takePile(Snapshot& snapshot, Progress& progress, std::shared_ptr<FileCache> cache)
{
    const Request& request = snapshot.request;
    Pile pile = orThrow(openPile(request.folder, request.options, request.benchmark, progress, std::move(cache)));
    snapshot.isPile = !pile.report.results.empty();
    if (snapshot.isPile) {
        snapshot.submission = std::move(pile.source);
        snapshot.report = std::move(pile.report);
        snapshot.notices = snapshot.submission.notices;
    } else {
        snapshot.emptyPile = std::move(pile.source);
    }
    return snapshot.isPile;
}

} // namespace

QString Request::title() const
{
    return example ? QObject::tr("Made-up example") : fromPath(folder.has_filename() ? folder.filename() : folder);
}

QString Snapshot::suggestedPath(const QString& name) const
{
    // The example's folder goes when the program ends.
    return request.example ? name : fromPath(submission.tree.location().parent_path() / toPath(name));
}

SnapshotPtr takeSnapshot(const Request& request, Progress& progress, std::shared_ptr<FileCache> cache)
{
    auto made = std::make_unique<Snapshot>();
    made->request = request;
    for (const fs::path& file : {request.options.rulesFile, request.thresholdsFile}) {
        if (!file.empty()) {
            made->settingsFiles[file] = stampOf(file);
        }
    }
    CheckOptions options = request.options;
    options.extraChecks.clear();
    std::optional<regression::Gate> gate;
    if (!request.thresholdsFile.empty()) {
        gate = orThrow(regression::Gate::load(request.thresholdsFile));
        options.extraChecks.push_back(gate->check());
    }
    auto opened = openSubmission(request.folder, options, progress, cache);
    if (mayBePile(request.folder, opened) && takePile(*made, progress, std::move(cache))) {
        return freedInBackground(std::move(made));
    }
    made->submission = orThrow(std::move(opened));
    made->notices = made->submission.notices;
    // A tree without results has no round either, but it can be checked.
    if (auto report = check(made->submission, progress)) {
        made->report = std::move(*report);
        made->outline = std::make_unique<Outline>(made->report, request.title());
        made->owed = owedBy(made->submission, made->report);
    } else if (made->submission.round || report.error().kind != Error::Kind::Input) {
        throw Failure(report.error());
    }
    made->looksPublished = !options.skipSampleOutputs && looksPublished(made->report);
    if (gate && made->outline) {
        std::ranges::copy(gate->notices(), std::back_inserter(made->notices));
        made->thresholdsSummary = gate->summary(made->report);
    }
    if (auto undo = undoInfo(request.folder)) {
        made->undo = std::move(*undo);
    } else {
        made->notices.push_back(undo.error().message());
    }
    return freedInBackground(std::move(made));
}

std::shared_ptr<const Outline> outlineOf(const SnapshotPtr& snapshot)
{
    return {snapshot, snapshot ? snapshot->outline.get() : nullptr};
}

std::optional<std::string> findChange(const Snapshot& snapshot, Progress& progress)
{
    for (const auto& [file, stamp] : snapshot.settingsFiles) {
        if (stampOf(file) != stamp) {
            return file.string();
        }
    }
    return orThrow(snapshot.isPile || snapshot.emptyPile
                       ? findChangeInPile(snapshot.emptyPile.value_or(snapshot.submission), progress)
                       : findChange(snapshot.submission, progress));
}

Preview::Preview(Plan made, const QString& title) : plan(std::move(made)), outline(plan, title)
{
    for (const PlanNote& note : plan.notes) {
        notes.push_back(
            {.rule = &notRepairedRule, .severity = Severity::Warning, .path = note.path, .message = note.message});
    }
}

PreviewPtr previewOf(const Snapshot& snapshot, Plan plan)
{
    return freedInBackground(std::make_unique<Preview>(std::move(plan), snapshot.request.title()));
}

} // namespace assay::ui::submission

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/input/files.h"

#include "core/graph/model.h"
#include "core/sources/request.h"
#include "core/tensors/inputs_read.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/strings.h"

#include <QRegularExpression>
#include <QSettings>

namespace assay::ui::featuremaps {
namespace {

constexpr const char* runtimeKey = "featuremaps/runtime";

sources::DumpRequest requestOf(const Files& files)
{
    sources::DumpRequest request{.model = toPath(files.model),
                                 .candidateModel = toPath(files.candidateModel),
                                 .input = files.input,
                                 .runtime = {toPath(chosenRuntime())},
                                 .replay = files.replay};
    std::ranges::transform(files.dumps, request.dumps.begin(),
                           [](const DumpFile& file) { return sources::NamedDump{toPath(file.path), file.options}; });
    return request;
}

Result<Opened> openFiles(const sources::DumpRequest& request, std::optional<RawQuestion>& question, Progress& progress)
{
    auto inputs = openInputs(request, progress);
    if (!inputs) {
        const sources::RequestError& error = inputs.error();
        question = error.needsType && error.role
                       ? std::optional(RawQuestion{static_cast<Files::Role>(*error.role), error.rawBytes})
                       : std::nullopt;
        return fail(Error(error));
    }
    return Opened{std::move(*inputs)};
}

ReportSources sparedBy(const Files& files)
{
    ReportSources spared{files.input.files, [](const fs::path& folder, const fs::path& file) {
                             return liesIn(file, folder) && tensors::isDumpFile(file);
                         }};
    std::ranges::transform(files.dumps, std::back_inserter(spared.paths),
                           [](const DumpFile& file) { return toPath(file.path); });
    spared.paths.insert(spared.paths.end(), {toPath(files.model), toPath(files.candidateModel)});
    std::erase(spared.paths, fs::path());
    return spared;
}

/// With an empty text for each role that is not filled.
QStringList pathsByRole(const Files& files)
{
    const QString& reference = files.dumps[Files::Reference].path;
    const QString& candidate = files.dumps[Files::Candidate].path;
    QStringList all{reference, candidate.isEmpty() ? reference : candidate, files.dumps[Files::Baseline].path,
                    files.model, files.candidateModel};
    std::ranges::transform(files.input.files, std::back_inserter(all), fromPath);
    return all;
}

bool nameHas(const QString& path, const char* words)
{
    return nameOf(toPath(path))
        .contains(QRegularExpression(qs("(?<![a-z])(%1)(?![a-z])").arg(qs(words)),
                                     QRegularExpression::CaseInsensitiveOption));
}

} // namespace

bool namesModel(const QString& path)
{
    return graph::isModelName(toPath(path));
}

bool soundsQuantised(const QString& path)
{
    return nameHas(path, "u?int[48]|qdq|quant[a-z]*");
}

QString chosenRuntime()
{
    return QSettings().value(runtimeKey).toString();
}

void chooseRuntime(const QString& library)
{
    QSettings().setValue(runtimeKey, library);
}

bool Files::runs(Role role) const
{
    return namesModel(dumps[role == Candidate && dumps[role].path.isEmpty() ? Reference : role].path);
}

bool Files::lacksInputs() const
{
    return runs(Reference) && runs(Candidate) && input.files.empty() && !input.seed;
}

Result<Files> Files::fromPaths(const QStringList& paths)
{
    const bool twoModels = namesModel(paths.value(0)) && namesModel(paths.value(1));
    const bool oneDump = paths.size() - std::ranges::count_if(paths, namesModel) == 1;
    Files files;
    std::size_t count = 0;
    for (const QString& path : paths) {
        const bool isModel = namesModel(path);
        const bool isSide = twoModels ? isModel : !isModel || (oneDump && count <= Candidate);
        QString& model = files.model.isEmpty() && !files.runs(Reference) ? files.model : files.candidateModel;
        if (isSide && count < files.dumps.size()) {
            files.dumps[count++].path = path;
        } else if (twoModels && !isModel) {
            files.input.files.push_back(toPath(path));
        } else if (!isSide && model.isEmpty()) {
            model = path;
        } else {
            return fail(
                "{} files are too many: give a reference and a candidate, and perhaps a baseline and their models. "
                "For a dump with a file for each layer, give its folder.",
                paths.size());
        }
    }
    return files;
}

QStringList Files::paths() const
{
    QStringList all = pathsByRole(*this);
    all.removeAll(QString());
    const Result<Files> again = fromPaths(all);
    return again && pathsByRole(*again) == pathsByRole(*this) ? all : all.first(2);
}

QStringList referenceFirst(QStringList paths)
{
    // Two or three dumps are the sides. One is a side or an input, and more can only be inputs.
    const qsizetype dumps = paths.size() - std::ranges::count_if(paths, namesModel);
    const bool modelsFirst = dumps != 2 && dumps != 3;
    std::ranges::stable_sort(paths, {}, [&](const QString& path) {
        const bool later = namesModel(path) != modelsFirst;
        return std::tuple(later && paths.size() > 2, !nameHas(path, "ref|reference|golden|expected|fp32|f32|float32"),
                          soundsQuantised(path), later);
    });
    return paths;
}

Source sourceOf(const Files& files, const std::function<void(RawQuestion)>& ask)
{
    // Written by the job, and read only after it has ended.
    const auto question = std::make_shared<std::optional<RawQuestion>>();
    const QStringList paths = files.paths();
    return {
        .name = pairTitle(toPath(paths[0]), toPath(paths[1])),
        .paths = paths,
        .open = [=, request = requestOf(files)](Progress& progress) { return openFiles(request, *question, progress); },
        .failed =
            [=] {
                if (const auto asked = std::exchange(*question, std::nullopt)) {
                    ask(*asked);
                }
            },
        .spared = sparedBy(files)};
}

} // namespace assay::ui::featuremaps

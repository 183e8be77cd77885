// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/input/files.h"

#include "core/sources/request.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/strings.h"

#include <QRegularExpression>

namespace assay::ui::featuremaps {
namespace {

bool namesModel(const QString& path)
{
    return path.endsWith(u".onnx", Qt::CaseInsensitive);
}

Result<Opened> openFiles(const Files& files, std::optional<RawQuestion>& question, Progress& progress)
{
    sources::DumpRequest request{.model = toPath(files.model)};
    std::ranges::transform(files.dumps, request.dumps.begin(),
                           [](const DumpFile& file) { return sources::NamedDump{toPath(file.path), file.options}; });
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

} // namespace

Result<Files> Files::fromPaths(const QStringList& paths)
{
    Files files;
    std::size_t count = 0;
    for (const QString& path : paths) {
        if (namesModel(path) && files.model.isEmpty()) {
            files.model = path;
        } else if (count < files.dumps.size()) {
            files.dumps[count++].path = path;
        } else {
            return fail("{} files are too many: give a reference and a candidate, and perhaps a baseline and a model. "
                        "For a dump with a file for each layer, give its folder.",
                        paths.size());
        }
    }
    return files;
}

QStringList Files::paths() const
{
    const QString& reference = dumps[Reference].path;
    QStringList all{reference, dumps[Candidate].path.isEmpty() ? reference : dumps[Candidate].path,
                    dumps[Baseline].path, namesModel(model) ? model : QString()};
    all.removeAll(QString());
    return all;
}

QStringList referenceFirst(QStringList paths)
{
    static const QRegularExpression word(qs("(?<![a-z])(ref|reference|golden|expected|fp32|f32|float32)(?![a-z])"),
                                         QRegularExpression::CaseInsensitiveOption);
    std::ranges::stable_partition(paths, [](const QString& path) { return nameOf(toPath(path)).contains(word); });
    return paths;
}

Source sourceOf(const Files& files, const std::function<void(RawQuestion)>& ask)
{
    // Written by the job, and read only after it has ended.
    const auto question = std::make_shared<std::optional<RawQuestion>>();
    const QStringList paths = files.paths();
    return {.name = pairTitle(toPath(paths[0]), toPath(paths[1])),
            .paths = paths,
            .open = [=](Progress& progress) { return openFiles(files, *question, progress); },
            .failed =
                [=] {
                    if (const auto asked = std::exchange(*question, std::nullopt)) {
                        ask(*asked);
                    }
                }};
}

} // namespace assay::ui::featuremaps

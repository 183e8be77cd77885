// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/model/bie.h"

#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/tensors/containers/zip.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace assay::kneron {
namespace {

constexpr std::string_view shapeMember = "shape_info.json";

/// The first member of that name, in whichever folder.
std::optional<std::string> memberText(const tensors::BytesPtr& zip, const std::vector<tensors::ZipMember>& members,
                                      std::string_view name, Progress& progress)
{
    const auto member = std::ranges::find_if(
        members, [&](const tensors::ZipMember& each) { return fs::path(each.name).filename() == name; });
    if (member == members.end()) {
        return std::nullopt;
    }
    if ((member->flags & 1) != 0) {
        throwFailure("it is encrypted with a password, so only Kneron's programs can open it");
    }
    if (member->size > limits::wholeFileBytes) {
        throwFailure("its {} is over the limit of {} bytes", name, limits::wholeFileBytes);
    }
    const tensors::BytesPtr content = tensors::ZipContent(zip, *member).source()(progress);
    content->verify(progress);
    return decodeText(content->read(0, content->size())).text;
}

Bie parseBie(const tensors::BytesPtr& zip)
{
    if (zip->size() == 0) {
        throw Failure({.cause = "it is empty", .advice = "Copy it again."});
    }
    if (!tensors::isZip(zip->head(4))) {
        throw Failure({.cause = "it is an encrypted .bie, which only Kneron's programs can open",
                       .advice = "Use the SnrShapeInfo.json that the toolchain wrote, or a .bie of toolchain 0.23 or "
                                 "later."});
    }
    Progress progress;
    const auto members = tensors::readZipDirectory(*zip, progress);
    const auto text = memberText(zip, members, shapeMember, progress);
    if (!text) {
        throwFailure("it is a zip file without {}, so it is not a .bie", shapeMember);
    }
    auto shapes = parseJson(*text).and_then(parseShapeInfo);
    if (!shapes) {
        throwFailure("its {} cannot be used: {}", shapeMember, shapes.error().cause);
    }
    return {std::move(*shapes), memberText(zip, members, "ioinfo.json", progress)};
}

} // namespace

Result<Bie> readBie(const fs::path& path)
{
    return guarded([&] { return parseBie(tensors::fileBytes(path)); }).map_error([&](const Error& error) {
        return error.in(path);
    });
}

} // namespace assay::kneron

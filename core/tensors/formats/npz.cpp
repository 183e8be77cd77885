// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/containers/zip.h"
#include "core/tensors/formats/format.h"
#include "core/tensors/formats/npy.h"

namespace assay::tensors {
namespace {

Dump readNpz(const Input& input)
{
    Dump dump{.format = "NumPy .npz"};
    Skipped skipped;
    for (const ZipMember& member : readZipDirectory(*input.bytes, input.progress)) {
        input.progress.stopIfCancelled();
        if (member.name.ends_with('/') || member.name.starts_with("__MACOSX/")) {
            continue;
        }
        const bool named = member.name.ends_with(".npy");
        const std::string name = member.name.substr(0, member.name.size() - (named ? 4 : 0));
        addLayer(dump, name, [&] {
            const ZipContent content(input.bytes, member);
            const auto head = [&](std::size_t count) { return content.head(count); };
            if (!(named || isNpy(head(8))) ||
                !addNpy(dump, name, head, {content.source(), member.size}, input.progress)) {
                skipped.add(name);
            }
            return std::nullopt;
        });
    }
    skipped.report(dump, "member that holds no numbers", "members that hold no numbers");
    return dump;
}

} // namespace

const Format npzFormat{".npz", [](const Input& input) { return isZip(input.head); }, readNpz};

} // namespace assay::tensors

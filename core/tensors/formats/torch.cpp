// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/containers/zip.h"
#include "core/tensors/damage.h"
#include "core/tensors/formats/format.h"
#include "core/tensors/pickle/layers.h"

#include <algorithm>
#include <map>

namespace assay::tensors {
namespace {

/// torch.save puts its pickle first, so the first member's name, which starts at byte 30, tells it from .npz.
bool isTorchZip(const Input& input)
{
    if (!isZip(input.head) || input.head.size() < 30) {
        return false;
    }
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(input.head[at]); };
    const std::string name = input.head.substr(30, byte(26) + 256 * byte(27));
    if (name.ends_with(".npy")) {
        return false;
    }
    // An archive that was packed again may have any order.
    return name.ends_with("/data.pkl") ||
           std::ranges::any_of(readZipDirectory(*input.bytes, input.progress),
                               [](const ZipMember& member) { return member.name.ends_with("/data.pkl"); });
}

Dump readTorchZip(const Input& input)
{
    std::vector<ZipMember> members = readZipDirectory(*input.bytes, input.progress);
    // After torch.serialization.set_crc32_options(False), every checksum is written as 0.
    const bool checksummed = std::ranges::any_of(members, [](const ZipMember& member) { return member.crc != 0; });
    std::map<std::string, const ZipMember*> byName;
    for (ZipMember& member : members) {
        member.checksummed = checksummed;
        byName[member.name.substr(member.name.find('/') + 1)] = &member;
    }
    // Tensors that share a storage also share the work of checking it.
    std::map<std::string, Storage> opened;
    const auto storageOf = [&](const std::string& name) {
        if (!byName.contains(name)) {
            throwDamage("it is damaged: the archive lacks '{}'", name);
        }
        if (!opened.contains(name)) {
            opened[name] = {ZipContent(input.bytes, *byName[name]).source(), byName[name]->size};
        }
        return opened[name];
    };
    const pickle::Storages storages{[&](const std::string& key) { return storageOf("data/" + key); },
                                    byName.contains("byteorder") &&
                                        ZipContent(input.bytes, *byName["byteorder"]).head(3) == "big"};
    const BytesPtr index = storageOf("data.pkl").source(input.progress);
    index->verify(input.progress);
    Dump dump{.format = "torch.save"};
    pickle::addLayers(dump, {}, pickle::load(index, 0, input.progress), storages, input.progress);
    return dump;
}

Dump readTorchLegacy(const Input& input)
{
    const pickle::LegacyFile file = pickle::loadLegacy(input.bytes, input.progress);
    Dump dump{.format = "torch.save, before 1.6"};
    pickle::addLayers(dump, {}, file.content, file.storages, input.progress);
    return dump;
}

/// The file opens with a pickle of one ten-byte number, which from protocol 4 on lies in a frame.
bool isTorchLegacy(const Input& input)
{
    const auto magic = input.head.find("\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19");
    return input.head.starts_with('\x80') && (magic == 2 || magic == 11);
}

} // namespace

const Format torchZipFormat{".pt .pth", isTorchZip, readTorchZip};
const Format torchLegacyFormat{".pt .pth", isTorchLegacy, readTorchLegacy};

} // namespace assay::tensors

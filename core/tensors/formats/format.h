// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/open_dump.h"

namespace assay::tensors {

/// A file as a format's reader gets it: unpacked, and without a name.
struct Input {
    static constexpr std::size_t headBytes = 512;

    Input(BytesPtr content, const OpenOptions& openOptions, Progress& report)
        : bytes(std::move(content)), head(bytes->head(headBytes)), options(openOptions), progress(report)
    {
    }

    BytesPtr bytes;
    std::string head;
    const OpenOptions& options;
    Progress& progress;
};

/// A new format is a file that defines one of these, and a line in the list below.
struct Format {
    /// Its usual endings. They never choose it; they only tell a damaged file from raw values.
    std::string_view endings;
    bool (*recognises)(const Input&);
    /// Leaves the name of a lone array empty. Throws a Failure with a clause that follows "Cannot read FILE: ".
    Dump (*read)(const Input&);
};

extern const Format npyFormat, torchZipFormat, npzFormat, torchLegacyFormat, safetensorsFormat, pickleFormat,
    polygraphyFormat, tensorProtoFormat, textFormat;

/// In the order in which they are tried.
inline constexpr const Format* knownFormats[] = {&npyFormat,         &torchZipFormat,    &npzFormat,
                                                 &torchLegacyFormat, &safetensorsFormat, &pickleFormat,
                                                 &polygraphyFormat,  &tensorProtoFormat, &textFormat};

/// Values of Input::options' type and nothing else.
Dump readRaw(const Input& input);
/// Whether the file starts as text does, whatever it says.
bool looksLikeText(const Input& input);

} // namespace assay::tensors

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"

#include <QByteArray>

#include <nlohmann/json.hpp>

/// How Assay talks to assay-runner, the process in which ONNX Runtime lives. Each request on the runner's standard
/// input gets one answer on its standard output, which is {"error": WORDS} if it failed. Models and values travel in
/// two temporary files: Assay writes the inbox, and the runner writes the results.
///
///     start    {inbox, libraries}                        -> {version}
///     results  {path}                                    -> {}    begins a new file of results
///     load     {size, folder, level, threads, saveAs}    -> {}    the model lies at the start of the inbox
///     run      {inputs: [TENSOR], outputs: [NAME]}       -> {outputs: [TENSOR or null]}
///
/// A TENSOR is {name, type, shape, offset, size, inResults}, with ONNX's number for its type.
namespace assay::runtime::protocol {

/// Tells our lines from anything that a library prints.
constexpr std::string_view mark = "assay:";

/// CBOR, because names and paths need not be UTF-8.
inline std::string encode(const Json& message)
{
    std::string bytes;
    Json::to_cbor(message, bytes);
    return fmt::format("\n{}{}\n", mark, QByteArray::fromStdString(bytes).toBase64().toStdString());
}

inline std::optional<Json> decode(std::string_view line)
{
    if (!line.starts_with(mark)) {
        return std::nullopt;
    }
    line.remove_prefix(mark.size());
    return Json::from_cbor(QByteArray::fromBase64(QByteArray(line.data(), std::ssize(line))).toStdString());
}

} // namespace assay::runtime::protocol

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/result.h"
#include "core/tensors/bytes.h"

#include <vector>

/// Text that is nothing but numbers between white space, commas or semicolons, of any size and encoding. It may have
/// comments from # to the end of a line. Pieces of it are parsed on all threads, and rounding is correct.
namespace assay::tensors {

/// Hands all numbers to `take`, in order, a stretch at a time and on the calling thread. The error gives the line and
/// the word that is no number; the caller adds the file's name.
Result<> parseNumbers(const BytesPtr& text, Progress& progress,
                      const std::function<void(std::span<const double>)>& take);

/// How many words the text has, which is quicker than parsing them.
Result<std::uint64_t> countNumbers(const BytesPtr& text, Progress& progress);

/// All numbers of a file. The error names the file.
Result<std::vector<double>> readNumbers(const fs::path& path, Progress& progress);

} // namespace assay::tensors

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"
#include "core/base/json.h"
#include "core/kneron/model/quantisation.h"
#include "core/kneron/model/shape_info.h"

namespace assay::kneron {

/// What a radix file says of each output of each node. A damaged entry costs only its node.
class RadixFile {
public:
    static Result<RadixFile> read(const fs::path& path);

    /// With a radix and a scale for each channel, if the tensor's shape is known. The error is a sentence.
    Result<Quantisation> of(const TensorInfo& tensor) const;
    const fs::path& path() const { return m_path; }

private:
    fs::path m_path;
    std::map<std::string, Result<std::vector<Quantisation>>> m_nodes;
};

} // namespace assay::kneron

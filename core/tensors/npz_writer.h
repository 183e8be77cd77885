// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/dump.h"

namespace assay::tensors {

/// Writes layers one at a time, as numpy.savez does, without holding any of them in memory. What was at the path stays
/// until commit(). All members throw a Failure.
class NpzWriter {
public:
    explicit NpzWriter(const fs::path& path);
    ~NpzWriter();

    void add(const Layer& layer, Progress& progress);
    void commit();

private:
    class Archive;
    std::unique_ptr<Archive> m_archive;
};

/// All layers at once.
Result<> writeNpz(const fs::path& path, const std::vector<Layer>& layers, Progress& progress);

/// What comes before the values in a .npy file.
std::string npyHeader(ElementType type, const Shape& shape);

} // namespace assay::tensors

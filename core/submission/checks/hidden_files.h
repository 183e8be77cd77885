// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/checks/inspector.h"

/// What cannot be read is not absent: the run behind it may be fine, so it must never cost a result.
namespace assay::submission {

struct Barrier {
    std::string path;
    std::string why; ///< "is a link out of the submission"
};

/// The folder that cannot be listed, or the link that cannot be followed, at or above a path.
std::optional<Barrier> barrierOn(const Tree& tree, std::string_view path);
/// The first barrier that stands where a model could have a result.
std::optional<Barrier> hiddenResultOf(const Entry& model);

/// Turns each error of a model that a barrier explains into a packaging error about that barrier.
void blameBarriers(const Inspector& inspector, const Entry& model, std::vector<Finding>& findings);

} // namespace assay::submission

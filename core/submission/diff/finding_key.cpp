// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/diff/finding_key.h"

#include "core/base/text.h"

namespace assay::submission {

std::string gistOf(std::string_view message)
{
    std::string gist;
    for (const std::string_view word : split(message.substr(0, message.find(" The same holds for ")), ' ')) {
        const bool isFigure = word.find_first_not_of("0123456789.,:;%()+-e") == std::string_view::npos;
        gist.append(isFigure ? "#" : word).append(" ");
    }
    return gist;
}

} // namespace assay::submission

// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/version.h"

namespace assay {

std::string_view version()
{
    return ASSAY_VERSION;
}

} // namespace assay

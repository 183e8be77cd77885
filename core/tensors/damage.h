// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/result.h"

namespace assay::tensors {

/// The error of a file that is cut short or has wrong bytes. `cause` is a clause.
inline Error damageError(std::string cause)
{
    return {.cause = std::move(cause), .advice = "Copy or write it again."};
}

template <typename... Args>
[[noreturn]] void throwDamage(fmt::format_string<Args...> format, Args&&... args)
{
    throw Failure(damageError(fmt::format(format, std::forward<Args>(args)...)));
}

} // namespace assay::tensors

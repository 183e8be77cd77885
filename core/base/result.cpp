// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/result.h"

namespace assay {

std::string Error::message() const
{
    std::string text = line > 0 ? fmt::format("line {}: {}", line, cause) : cause;
    if (!file.empty()) {
        text = fmt::format("Cannot {} {}: {}", kind == Kind::Output ? "write" : "read", file, text);
    }
    if ((!file.empty() || !advice.empty()) && !text.ends_with('.') && !text.ends_with('?')) {
        text += '.';
    }
    return advice.empty() ? text : text + ' ' + advice;
}

Error Error::in(const std::filesystem::path& path) const
{
    Error placed = *this;
    if (kind == Kind::Input && file.empty()) {
        placed.file = path.string();
    }
    return placed;
}

Error currentError()
{
    try {
        throw;
    } catch (const Failure& failure) {
        return failure.error();
    } catch (const std::bad_alloc&) {
        return {"Assay ran out of memory. Close other programs and try again.", Error::Kind::Internal};
    } catch (const std::exception& exception) {
        return {fmt::format("Internal failure in Assay, not a fault of your files: {}", exception.what()),
                Error::Kind::Internal};
    } catch (...) {
        return {"Internal failure in Assay, not a fault of your files.", Error::Kind::Internal};
    }
}

} // namespace assay

// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/result.h"

namespace assay {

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

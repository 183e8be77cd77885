// SPDX-License-Identifier: GPL-3.0-only
#include "core/sources/request.h"

#include "core/sources/input_folders.h"
#include "core/sources/models.h"

namespace assay::sources {
namespace {

bool namesSameDump(const NamedDump& a, const NamedDump& b)
{
    std::error_code absent;
    return fs::equivalent(a.path, b.path, absent) && a.options.type == b.options.type &&
           a.options.shape == b.options.shape;
}

tl::expected<compare::Inputs, RequestError> openDumps(const DumpRequest& request, Progress& progress)
{
    std::array<tensors::DumpPtr, 3> dumps;
    for (const Role role : {Reference, Candidate, Baseline}) {
        const NamedDump& named = request.dumps[role];
        if (role == Candidate && (named.path.empty() || namesSameDump(named, request.dumps[Reference]))) {
            dumps[role] = dumps[Reference];
        } else if (role == Reference || !named.path.empty()) {
            auto dump = tensors::openDump(named.path, named.options, progress);
            if (!dump) {
                return tl::unexpected(RequestError{dump.error(), role});
            }
            dumps[role] = std::make_shared<const tensors::Dump>(std::move(*dump));
        }
    }
    return compare::Inputs{dumps[Reference], dumps[Candidate], dumps[Baseline]};
}

tl::expected<compare::Inputs, RequestError> openDumpsOrFolders(const DumpRequest& request, Progress& progress)
{
    const bool looksPooled = request.pooling != Pooling::Yes && looksLikeInputFolders(request, progress);
    const bool pooled = request.pooling == Pooling::Yes || (looksPooled && request.pooling != Pooling::No);
    auto inputs = pooled ? openInputFolders(request, progress) : openDumps(request, progress);
    if (inputs && looksPooled && !pooled) {
        inputs->notes.emplace_back("The folders seem to hold a dump for each input. They were compared as one dump "
                                   "each; pool them to judge each layer over all inputs.");
    }
    return inputs;
}

} // namespace

tl::expected<compare::Inputs, RequestError> openInputs(const DumpRequest& request, Progress& progress)
{
    try {
        const ModelSides models(request, progress);
        tl::expected<compare::Inputs, RequestError> inputs;
        if (const auto dumps = models.dumpsToOpen()) {
            inputs = openDumpsOrFolders(*dumps, progress);
        }
        if (inputs) {
            models.complete(*inputs, progress);
        }
        return inputs;
    } catch (...) {
        return tl::unexpected(RequestError{{currentError()}});
    }
}

} // namespace assay::sources

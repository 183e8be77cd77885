// SPDX-License-Identifier: GPL-3.0-only
#include "core/sources/request.h"

#include "core/graph/model_file.h"
#include "core/sources/input_folders.h"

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

} // namespace

tl::expected<compare::Inputs, RequestError> openInputs(const DumpRequest& request, Progress& progress)
{
    try {
        const bool looksPooled = request.pooling != Pooling::Yes && looksLikeInputFolders(request, progress);
        const bool pooled = request.pooling == Pooling::Yes || (looksPooled && request.pooling != Pooling::No);
        auto inputs = pooled ? openInputFolders(request, progress) : openDumps(request, progress);
        if (inputs && looksPooled && !pooled) {
            inputs->notes.emplace_back("The folders seem to hold a dump for each input. They were compared as one dump "
                                       "each; pool them to judge each layer over all inputs.");
        }
        if (inputs && !request.model.empty()) {
            progress.begin("Reading the model");
            inputs->model = std::make_shared<const graph::Graph>(orThrow(graph::readModel(request.model)));
        }
        return inputs;
    } catch (...) {
        return tl::unexpected(RequestError{{currentError()}});
    }
}

} // namespace assay::sources

// SPDX-License-Identifier: GPL-3.0-only
#include "core/example/submission_builder.h"
#include "core/submission/runs/pile.h"

#include <cstdlib>

namespace {

using namespace assay;
using namespace assay::submission;

example::SubmissionBuilder soundResult()
{
    example::SubmissionBuilder builder("v6.0");
    builder.addSystem("closed/Acme/results/box", "datacenter");
    builder.addResult("closed/Acme/results/box/rgat/Offline", true);
    return builder;
}

std::vector<std::string> filesOf(const Tree& tree)
{
    std::vector<std::string> files;
    walk(tree.root(), "", [&](const std::string& path, const NodePtr& node) {
        if (node->isFile()) {
            files.push_back(path);
        }
        return true;
    });
    return files;
}

} // namespace

// The input replaces a stretch of one file of a sound result with power. Whatever a file holds, the tree can be
// checked, both as a submission and as loose runs.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    static const example::SubmissionBuilder sound = soundResult();
    static const std::vector<std::string> files = filesOf(sound.tree());

    constexpr std::size_t header = 4; // Which file, where in it, and how many bytes to take out.
    if (size < header) {
        return 0;
    }
    const std::string& path = files[data[0] % files.size()];
    std::string bytes = sound.read(path);
    bytes.replace((data[1] * 256U + data[2]) % (bytes.size() + 1), data[3],
                  reinterpret_cast<const char*>(data + header), size - header);

    example::SubmissionBuilder changed = sound;
    changed.write(path, bytes);
    Progress progress;
    if (!check(changed.opened(), progress) || !judgePile(changed.tree(), {.round = "v6.0"}, "", progress)) {
        std::abort();
    }
    return 0;
}

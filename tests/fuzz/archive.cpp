// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/tree/unpack.h"

#include <QTemporaryFile>

#include <cstdlib>

// Any input may be refused, but none may crash, hang or cause an internal error. What is accepted has only names that
// stay within their folder, and files that can be read to their end.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace assay;
    using namespace assay::submission;
    QTemporaryFile file;
    const auto length = static_cast<qint64>(size);
    if (!file.open() || file.write(reinterpret_cast<const char*>(data), length) != length || !file.flush()) {
        std::abort();
    }
    Progress progress;
    const auto unpacked = unpackArchive(file.fileName().toStdString(), progress, {.bytes = 1 << 22, .entries = 1000});
    if (!unpacked) {
        if (unpacked.error().kind != Error::Kind::Input) {
            std::abort();
        }
        return 0;
    }
    walk(unpacked->top, "", [](const std::string& /*path*/, const NodePtr& node) {
        const auto escapes = [](const Node::Child& child) {
            return child.name.empty() || child.name == "." || child.name == ".." || child.name != lastName(child.name);
        };
        if (std::ranges::any_of(node->children, escapes) || (node->isFile() && !node->content->read())) {
            std::abort();
        }
        return true;
    });
    return 0;
}

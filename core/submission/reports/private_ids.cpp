// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/checks/inspector.h"
#include "core/submission/packed_tree.h"
#include "core/submission/reports/reports.h"

#include <QRandomGenerator>
#include <nlohmann/json.hpp>

namespace assay::submission {

Result<std::map<std::string, std::string>> assignPrivateIds(const Submission& submission, const Report& report)
{
    return guarded([&] {
        std::map<std::string, std::string> ids;
        for (const ResultRecord& record : report.results) {
            const std::string system(leadingNames(record.path, 4));
            if (ids.contains(system)) {
                continue;
            }
            const Entry file = Entry(submission.tree) / system / "privateid.json";
            if (!file.exists()) {
                requireFolder(submission.tree.location(), "Unpack it, so that new identifiers can be kept in it.");
                if (!submission.tree.canWrite(file.path()) || submission.tree.find(file.path())) {
                    throwFailure("{} lies behind a link, and Assay does not write through one.", file.path());
                }
                ids[system] = fmt::format("system-{:08x}", QRandomGenerator::system()->generate());
                orThrow(
                    writeFile(submission.tree.location() / file.path(), formatJson({{record.system, ids[system]}}, 4)));
                continue;
            }
            const auto document = file.isFile() ? submission.cache->json(file.content()).value_or(nullptr) : nullptr;
            if (!document || !document->json->contains(record.system)) {
                throwFailure("{} gives no identifier for {}. Remove the file to get a new one.", file.path(),
                             record.system);
            }
            ids[system] = valueAsText(document->json->at(record.system));
        }
        return ids;
    });
}

} // namespace assay::submission

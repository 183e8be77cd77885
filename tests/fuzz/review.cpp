// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/encoding.h"
#include "core/submission/standing/standing.h"
#include "core/submission/writeup/notes.h"

#include <QTemporaryDir>

#include <cstdlib>
#include <fstream>

// Any bytes may be refused as a round's summary.csv, and as a reviewer's notes. A summary that is read can be ranked,
// and notes that are read stay the same when they are saved and read again.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace assay;
    using namespace assay::submission;
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    const auto isInternal = [](const auto& result) { return !result && result.error().kind == Error::Kind::Internal; };

    const Result<PublishedRound> published = parseSummaryCsv(decodeText(bytes).text);
    if (published) {
        standingOf({}, &*published);
    }

    static const QTemporaryDir folder;
    const fs::path file = fs::path(folder.path().toStdString()) / "notes.json";
    std::ofstream(file, std::ios::binary) << bytes;
    const Result<Notes> notes = loadNotes(file);
    const bool changes = notes && (!saveNotes(file, *notes) || loadNotes(file).value_or(Notes()) != *notes);
    if (isInternal(published) || isInternal(notes) || changes) {
        std::abort();
    }
    return 0;
}

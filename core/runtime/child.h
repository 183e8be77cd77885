// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"
#include "core/runtime/settings.h"
#include "core/tensors/dump.h"

class QProcess;

namespace assay::runtime {

/// One assay-runner process, for this folder's own use. Every member throws a Failure; after one, alive() says whether
/// the process is of any more use.
class Child {
public:
    /// How far ONNX Runtime's optimiser goes, by the library's own numbers.
    enum class Level { None = 0, Fusions = 2, All = 99 };

    Child(const Settings& settings, Progress& progress);
    ~Child();

    bool alive() const;
    const std::string& version() const { return m_version; }

    /// Later results go in a new temporary file, which lasts as long as any layer in it.
    void beginResults(Progress& progress);
    /// External weights are found from `folder`.
    void load(std::string_view model, const fs::path& folder, Level level, Progress& progress);
    /// The model with its operators fused.
    std::string optimised(std::string_view model, const fs::path& folder, Progress& progress);
    /// Runs what was loaded last. An output that no layer can hold, such as a sequence, has a `problem`.
    std::vector<tensors::Layer> run(const std::vector<tensors::Layer>& inputs, const std::vector<std::string>& outputs,
                                    Progress& progress);

private:
    Json ask(const Json& request, Progress& progress);
    Json loadRequest(std::string_view model, const fs::path& folder, Level level);
    void writeInbox(std::uint64_t offset, std::string_view bytes);
    [[noreturn]] void throwEnded();
    void end();

    std::unique_ptr<QProcess> m_process;
    std::chrono::seconds m_patience;
    std::string m_version;
    Descriptor m_inbox;
    std::shared_ptr<const Descriptor> m_results;
};

} // namespace assay::runtime

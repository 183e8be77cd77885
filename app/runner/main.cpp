// SPDX-License-Identifier: GPL-3.0-only
#include "app/runner/onnx_runtime.h"
#include "core/base/system_process.h"
#include "core/base/text.h"
#include "core/runtime/protocol.h"

#include <csignal>
#include <iostream>
#include <numeric>

namespace assay::runner {
namespace {

/// Serves the requests that core/runtime/protocol.h lists.
class Server {
public:
    Json answer(const Json& request)
    {
        const std::string what = request.at("do");
        if (what == "start") {
            return start(request);
        }
        if (what == "results") {
            return beginResults(request);
        }
        return what == "load" ? load(request) : run(request);
    }

private:
    Json start(const Json& request)
    {
        m_inbox = sys::openToRead(request.at("inbox").get<std::string>());
        std::optional<Error> firstFailure;
        for (const Json& library : request.at("libraries")) {
            const Result<> loaded = guarded([&] { m_runtime = std::make_unique<OnnxRuntime>(library); });
            if (loaded) {
                return {{"version", m_runtime->version()}};
            }
            firstFailure = firstFailure.value_or(loaded.error());
        }
        throw Failure(firstFailure.value_or(Error()));
    }

    Json beginResults(const Json& request)
    {
        const fs::path path = request.at("path").get<std::string>();
        m_temporaryFolder = path.parent_path();
        m_resultsToWrite = sys::createNew(path, 0600);
        if (!m_resultsToWrite) {
            throwNoRoom(systemMessage(errno));
        }
        m_results = sys::openToRead(path);
        m_resultsSize = 0;
        return Json::object();
    }

    Json load(const Json& request)
    {
        m_session.reset();
        // A model that is loaded from memory finds its external weights from the working folder.
        fs::current_path(request.at("folder").get<std::string>());
        std::string model(request.at("size").get<std::size_t>(), '\0');
        read(m_inbox, 0, model.data(), model.size());
        m_session = m_runtime->createSession(model, {request.at("level"), request.at("threads"), request.at("saveAs")});
        return Json::object();
    }

    Json run(const Json& request)
    {
        std::vector<std::string> names;
        std::vector<OnnxRuntime::Handle> inputs;
        for (const Json& input : request.at("inputs")) {
            names.push_back(input.at("name"));
            inputs.push_back(m_runtime->createTensor(input.at("type"), input.at("shape")));
            if (const auto tensor = m_runtime->tensorOf(inputs.back())) {
                read(input.at("inResults") ? m_results : m_inbox, input.at("offset"), tensor->data, input.at("size"));
            }
        }
        Json outputs = Json::array();
        for (const OnnxRuntime::Handle& value : m_runtime->run(m_session, names, inputs, request.at("outputs"))) {
            const auto tensor = m_runtime->tensorOf(value);
            outputs.push_back(tensor ? keep(*tensor) : Json());
        }
        return {{"outputs", std::move(outputs)}};
    }

    /// Null for strings, complex numbers and types of less than a byte.
    Json keep(const OnnxRuntime::Tensor& tensor)
    {
        constexpr std::array<std::uint64_t, 21> widths{0, 4, 1, 1, 2, 2, 4, 8, 0, 1, 2, 8, 4, 8, 0, 0, 2, 1, 0, 1, 0};
        const std::uint64_t width = std::size_t(tensor.type) < widths.size() ? widths.at(tensor.type) : 0;
        if (width == 0) {
            return {};
        }
        const std::uint64_t size = std::accumulate(tensor.shape.begin(), tensor.shape.end(), width, std::multiplies());
        // A full disk would harm other programs.
        constexpr std::uint64_t leftFree = 64 << 20;
        const fs::space_info disk = fs::space(m_temporaryFolder);
        if (disk.capacity > 0 && disk.available < size + leftFree) {
            throwNoRoom(fmt::format("only {} are free", formatBytes(disk.available)));
        }
        if (!sys::writeAt(m_resultsToWrite, m_resultsSize, {tensor.data, size})) {
            throwNoRoom(systemMessage(errno));
        }
        m_resultsSize += size;
        return {{"type", tensor.type}, {"shape", tensor.shape}, {"offset", m_resultsSize - size}, {"size", size}};
    }

    static void read(const Descriptor& file, std::uint64_t offset, char* into, std::size_t count)
    {
        if (sys::readAt(file, offset, into, count) != count) {
            throwFailure("a temporary file cannot be read back");
        }
    }

    [[noreturn]] void throwNoRoom(std::string_view cause) const
    {
        throwFailure("the layers need room in {}: {}. Free some space, or set TMPDIR to another folder",
                     m_temporaryFolder.string(), cause);
    }

    std::unique_ptr<OnnxRuntime> m_runtime;
    OnnxRuntime::Handle m_session;
    Descriptor m_inbox;
    Descriptor m_results;
    Descriptor m_resultsToWrite;
    std::uint64_t m_resultsSize = 0;
    fs::path m_temporaryFolder;
};

void serve()
{
    Server server;
    for (std::string line; std::getline(std::cin, line);) {
        if (const auto request = runtime::protocol::decode(line)) {
            const Result<Json> answer = guarded([&] { return server.answer(*request); });
            std::cout << runtime::protocol::encode(answer ? *answer : Json{{"error", answer.error().cause}})
                      << std::flush;
        }
    }
}

} // namespace
} // namespace assay::runner

int main()
{
    if (assay::sys::isTerminal(stdin)) {
        std::cerr << "This is the process in which Assay runs models. Use assay or assay-cli.\n";
        return 2;
    }
    // Ctrl+C reaches the whole group of processes. Assay takes it as Stop, and then ends this one.
    std::signal(SIGINT, SIG_IGN);
    qputenv("ORT_DISABLE_TELEMETRY", "1");
    assay::sys::confineThisProcess();
    std::ios::sync_with_stdio(false);
    return assay::guarded(assay::runner::serve) ? 0 : 2;
}

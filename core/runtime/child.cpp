// SPDX-License-Identifier: GPL-3.0-only
#include "core/runtime/child.h"

#include "core/base/parallel.h"
#include "core/base/system_process.h"
#include "core/base/text.h"
#include "core/runtime/protocol.h"
#include "core/runtime/types.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QProcess>
#include <QUuid>

#include <csignal>

namespace assay::runtime {
namespace {

/// A name for a temporary file. The name goes with the object, and the file when the last process closes it.
class BriefName {
public:
    BriefName()
        : m_path(fs::absolute(QDir::tempPath().toStdString()) /
                 ("assay-" + QUuid::createUuid().toString(QUuid::Id128).toStdString()))
    {
    }
    BriefName(const BriefName&) = delete;
    BriefName& operator=(const BriefName&) = delete;
    ~BriefName()
    {
        std::error_code absent;
        fs::remove(m_path, absent);
    }

    std::string path() const { return m_path.string(); }

private:
    fs::path m_path;
};

[[noreturn]] void throwTemporaryFileError()
{
    throw Failure({.cause = fmt::format("A temporary file in {} cannot be used: {}.", QDir::tempPath().toStdString(),
                                        systemMessage(errno)),
                   .advice = "Free some space, or set TMPDIR to another folder."});
}

/// One tensor in a file of results.
class ResultBytes final : public tensors::Bytes {
public:
    ResultBytes(std::shared_ptr<const Descriptor> file, std::uint64_t offset, std::uint64_t size)
        : m_file(std::move(file)), m_offset(offset), m_size(size)
    {
    }

    std::uint64_t size() const override { return m_size; }
    std::uint64_t offset() const { return m_offset; }
    bool liesIn(const Descriptor* file) const { return m_file.get() == file; }

private:
    void readRange(std::uint64_t offset, void* into, std::size_t count) const override
    {
        if (sys::readAt(*m_file, m_offset + offset, into, count) != count) {
            throwTemporaryFileError();
        }
    }

    std::shared_ptr<const Descriptor> m_file;
    std::uint64_t m_offset;
    std::uint64_t m_size;
};

fs::path privateFolder()
{
    return sys::programPath().parent_path().parent_path() / "lib/assay";
}

/// In the order in which to try them.
std::vector<std::string> librariesFor(const Settings& settings)
{
    const fs::path named =
        settings.library.empty() ? fs::path(qgetenv("ASSAY_RUNTIME").toStdString()) : settings.library;
    if (!named.empty()) {
        return {fs::absolute(named).string()};
    }
    return {(privateFolder() / "libonnxruntime.so.1").string(), "libonnxruntime.so.1", "libonnxruntime.so"};
}

} // namespace

Child::Child(const Settings& settings, Progress& progress)
    : m_process(std::make_unique<QProcess>()), m_patience(settings.patience)
{
    const BriefName inbox;
    m_inbox = sys::createNew(inbox.path(), 0600);
    if (!m_inbox) {
        throwTemporaryFileError();
    }
    const fs::path program = privateFolder() / "assay-runner";
    m_process->start(QFile::decodeName(program.c_str()), {});
    if (!m_process->waitForStarted(-1)) {
        throw Failure({.cause = fmt::format("Models cannot be run, because {} does not start.", program.string()),
                       .advice = "Install Assay again."});
    }
    const Result<Json> answer = guarded([&] {
        return ask({{"do", "start"}, {"inbox", inbox.path()}, {"libraries", librariesFor(settings)}}, progress);
    });
    if (!answer) {
        end();
        progress.stopIfCancelled();
        throw Failure({.cause = fmt::format("Running a model needs ONNX Runtime, which could not be loaded ({}).",
                                            answer.error().cause),
                       .advice = "Name its library, libonnxruntime.so (--runtime, or the variable ASSAY_RUNTIME). "
                                 "In Assay's source folder, ./dev build fetches it."});
    }
    m_version = answer->at("version");
}

Child::~Child()
{
    end();
}

bool Child::alive() const
{
    return m_process->state() == QProcess::Running;
}

void Child::beginResults(Progress& progress)
{
    const BriefName results;
    ask({{"do", "results"}, {"path", results.path()}}, progress);
    m_results = std::make_shared<const Descriptor>(sys::openToRead(results.path()));
    if (!*m_results) {
        throwTemporaryFileError();
    }
}

void Child::load(std::string_view model, const fs::path& folder, Level level, Progress& progress)
{
    ask(loadRequest(model, folder, level), progress);
}

std::string Child::optimised(std::string_view model, const fs::path& folder, Progress& progress)
{
    const BriefName saved;
    if (!sys::createNew(saved.path(), 0600)) {
        throwTemporaryFileError();
    }
    Json request = loadRequest(model, folder, Level::Fusions);
    request["saveAs"] = saved.path();
    ask(request, progress);
    return orThrow(readFile(saved.path(), UINT64_MAX));
}

std::vector<tensors::Layer> Child::run(const std::vector<tensors::Layer>& inputs,
                                       const std::vector<std::string>& outputs, Progress& progress)
{
    Json sent = Json::array();
    std::uint64_t filled = 0;
    for (const tensors::Layer& input : inputs) {
        const tensors::BytesPtr bytes = input.open(progress);
        const auto* result = dynamic_cast<const ResultBytes*>(bytes.get());
        const bool inResults = result != nullptr && result->liesIn(m_results.get());
        sent.push_back({{"name", input.name},
                        {"type", onnxCodeOf(input.type)},
                        {"shape", input.shape},
                        {"offset", inResults ? result->offset() : filled},
                        {"size", bytes->size()},
                        {"inResults", inResults}});
        if (!inResults) {
            forEachBlock(*bytes, progress, [&](std::string_view block) {
                writeInbox(filled, block);
                filled += block.size();
            });
            bytes->verify(progress);
        }
    }
    const Json answer = ask({{"do", "run"}, {"inputs", std::move(sent)}, {"outputs", outputs}}, progress);
    std::vector<tensors::Layer> layers(outputs.size());
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const Json& made = answer.at("outputs").at(i);
        const auto type = made.is_null() ? std::nullopt : typeOfOnnxCode(made.at("type"));
        if (type && tensors::checkShape(made.at("shape"))) {
            layers[i] = {outputs[i], *type, made.at("shape"),
                         tensors::ready(std::make_shared<ResultBytes>(m_results, made.at("offset"), made.at("size")))};
        } else {
            layers[i] = {.name = outputs[i], .problem = "it is no tensor of numbers that a dump can hold"};
        }
    }
    return layers;
}

Json Child::ask(const Json& request, Progress& progress)
{
    constexpr int pollMilliseconds = 50;
    m_process->write(QByteArray::fromStdString(protocol::encode(request)));
    const QDeadlineTimer deadline(m_patience);
    while (true) {
        while (m_process->canReadLine()) {
            if (auto answer = protocol::decode(m_process->readLine().toStdString())) {
                if (answer->contains("error")) {
                    throw Failure({std::string(trimmed(answer->at("error").get<std::string>()))});
                }
                return std::move(*answer);
            }
        }
        if (progress.cancelled() || deadline.hasExpired()) {
            end();
            progress.stopIfCancelled();
            throw Failure({.cause = fmt::format("it gave no answer in {}, and was stopped",
                                                counted(m_patience.count(), "second")),
                           .advice = "If the model is only slow, allow it more time (--timeout)."});
        }
        if (!alive()) {
            throwEnded();
        }
        m_process->waitForReadyRead(pollMilliseconds);
    }
}

Json Child::loadRequest(std::string_view model, const fs::path& folder, Level level)
{
    writeInbox(0, model);
    std::error_code absent;
    return {{"do", "load"},
            {"size", model.size()},
            {"folder", (fs::is_directory(folder, absent) ? fs::absolute(folder) : fs::current_path()).string()},
            {"level", static_cast<int>(level)},
            {"threads", threadCount()},
            {"saveAs", ""}};
}

void Child::writeInbox(std::uint64_t offset, std::string_view bytes)
{
    if (!sys::writeAt(m_inbox, offset, bytes)) {
        throwTemporaryFileError();
    }
}

void Child::throwEnded()
{
    // After a crash, Qt gives the signal's number as the exit code.
    if (m_process->exitStatus() == QProcess::CrashExit && m_process->exitCode() == SIGKILL) {
        throwFailure("the system ended its process, as it does when memory runs out");
    }
    const std::string lastWords = m_process->readAllStandardError().trimmed().split('\n').last().toStdString();
    throwFailure("its process crashed{}{}", lastWords.empty() ? "" : ": ", lastWords);
}

void Child::end()
{
    m_process->kill();
    m_process->waitForFinished(-1);
}

} // namespace assay::runtime

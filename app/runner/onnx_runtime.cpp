// SPDX-License-Identifier: GPL-3.0-only
#include "app/runner/onnx_runtime.h"

#include "core/base/result.h"

#include <QFile>
#include <QLibrary>

#include <algorithm>
#include <bit>

namespace assay::runner {

/// The places of functions in the library's table, which only ever grows at its end.
enum class OnnxRuntime::Slot : std::uint8_t {
    GetErrorMessage = 2,
    CreateEnv = 3,
    DisableTelemetryEvents = 6,
    CreateSessionFromArray = 8,
    Run = 9,
    CreateSessionOptions = 10,
    SetOptimizedModelFilePath = 11,
    DisableMemPattern = 17,
    DisableCpuMemArena = 19,
    SetSessionGraphOptimizationLevel = 23,
    SetIntraOpNumThreads = 24,
    CreateTensorAsOrtValue = 48,
    IsTensor = 50,
    GetTensorMutableData = 51,
    GetTensorElementType = 60,
    GetDimensionsCount = 61,
    GetDimensions = 62,
    GetTensorTypeAndShape = 65,
    GetAllocatorWithDefaultOptions = 78,
    ReleaseEnv = 92,
    ReleaseStatus = 93,
    ReleaseSession = 95,
    ReleaseValue = 96,
    ReleaseTensorTypeAndShapeInfo = 99,
    ReleaseSessionOptions = 100,
    AddSessionConfigEntry = 130,
};

namespace {

/// That of ONNX Runtime 1.15. Every later release serves it.
constexpr std::uint32_t tableVersion = 15;
constexpr int logOnlyFatal = 4;

/// What the library's one entry point returns.
struct EntryPoints {
    void (*const* (*table)(std::uint32_t version))();
    const char* (*version)();
};

std::vector<const char*> pointersTo(const std::vector<std::string>& names)
{
    std::vector<const char*> pointers(names.size());
    std::ranges::transform(names, pointers.begin(), [](const std::string& name) { return name.c_str(); });
    return pointers;
}

} // namespace

template <typename Returned, typename... Arguments>
Returned OnnxRuntime::call(Slot slot, Arguments... arguments) const
{
    return reinterpret_cast<Returned (*)(Arguments...)>(m_table[static_cast<std::size_t>(slot)])(arguments...);
}

template <typename... Arguments>
void OnnxRuntime::check(Slot slot, Arguments... arguments) const
{
    if (void* failure = call<void*>(slot, arguments...)) {
        const Handle status = own(failure, Slot::ReleaseStatus);
        throw Failure({call<const char*>(Slot::GetErrorMessage, failure)});
    }
}

template <typename... Arguments>
OnnxRuntime::Handle OnnxRuntime::create(Slot slot, Slot release, Arguments... arguments) const
{
    void* object = nullptr;
    check(slot, arguments..., &object);
    return own(object, release);
}

OnnxRuntime::Handle OnnxRuntime::own(void* object, Slot release) const
{
    return {object, reinterpret_cast<void (*)(void*)>(m_table[static_cast<std::size_t>(release)])};
}

OnnxRuntime::OnnxRuntime(const std::string& library)
{
    QLibrary file(QFile::decodeName(library.c_str()));
    if (!file.load()) {
        throw Failure({QFile::exists(QFile::decodeName(library.c_str())) ? file.errorString().toStdString()
                                                                         : "there is no " + library});
    }
    const auto entry = reinterpret_cast<const EntryPoints* (*)()>(file.resolve("OrtGetApiBase"));
    if (entry == nullptr) {
        throwFailure("{} is a library, but not ONNX Runtime", library);
    }
    m_version = entry()->version();
    m_table = entry()->table(tableVersion);
    if (m_table == nullptr) {
        throwFailure("{} is version {}, and 1.{} or later is needed", library, m_version, tableVersion);
    }
    m_environment = create(Slot::CreateEnv, Slot::ReleaseEnv, logOnlyFatal, "assay");
    check(Slot::DisableTelemetryEvents, m_environment.get());
    check(Slot::GetAllocatorWithDefaultOptions, &m_allocator);
}

OnnxRuntime::Handle OnnxRuntime::createSession(std::string_view model, const SessionSettings& settings) const
{
    const Handle options = create(Slot::CreateSessionOptions, Slot::ReleaseSessionOptions);
    check(Slot::SetSessionGraphOptimizationLevel, options.get(), settings.optimisationLevel);
    check(Slot::SetIntraOpNumThreads, options.get(), settings.threads);
    // Assay works between runs, so the library must not hoard memory or keep the cores busy meanwhile.
    check(Slot::DisableMemPattern, options.get());
    check(Slot::DisableCpuMemArena, options.get());
    check(Slot::AddSessionConfigEntry, options.get(), "session.intra_op.allow_spinning", "0");
    if (settings.optimisationLevel > 0) {
        // Only the optimiser needs to be told this. Once told, the library refuses weights that link out of the folder.
        check(Slot::AddSessionConfigEntry, options.get(), "session.model_external_initializers_file_folder_path",
              std::filesystem::current_path().c_str());
    }
    if (!settings.saveAs.empty()) {
        check(Slot::SetOptimizedModelFilePath, options.get(), settings.saveAs.c_str());
    }
    return create(Slot::CreateSessionFromArray, Slot::ReleaseSession, m_environment.get(), model.data(), model.size(),
                  options.get());
}

OnnxRuntime::Handle OnnxRuntime::createTensor(int type, const std::vector<std::int64_t>& shape) const
{
    return create(Slot::CreateTensorAsOrtValue, Slot::ReleaseValue, m_allocator, shape.data(), shape.size(), type);
}

std::optional<OnnxRuntime::Tensor> OnnxRuntime::tensorOf(const Handle& value) const
{
    int isTensor = 0;
    if (value) {
        check(Slot::IsTensor, value.get(), &isTensor);
    }
    if (isTensor == 0) {
        return std::nullopt;
    }
    const Handle facts = create(Slot::GetTensorTypeAndShape, Slot::ReleaseTensorTypeAndShapeInfo, value.get());
    Tensor tensor;
    std::size_t rank = 0;
    check(Slot::GetTensorElementType, facts.get(), &tensor.type);
    check(Slot::GetDimensionsCount, facts.get(), &rank);
    tensor.shape.resize(rank);
    check(Slot::GetDimensions, facts.get(), tensor.shape.data(), rank);
    check(Slot::GetTensorMutableData, value.get(), &tensor.data);
    return tensor;
}

std::vector<OnnxRuntime::Handle> OnnxRuntime::run(const Handle& session, const std::vector<std::string>& inputNames,
                                                  const std::vector<Handle>& inputs,
                                                  const std::vector<std::string>& outputNames) const
{
    std::vector<void*> values(inputs.size());
    std::ranges::transform(inputs, values.begin(), [](const Handle& input) { return input.get(); });
    std::vector<void*> made(outputNames.size());
    void* const defaultRunOptions = nullptr;
    check(Slot::Run, session.get(), defaultRunOptions, pointersTo(inputNames).data(), values.data(), values.size(),
          pointersTo(outputNames).data(), made.size(), made.data());
    std::vector<Handle> outputs(made.size());
    std::ranges::transform(made, outputs.begin(), [&](void* value) { return own(value, Slot::ReleaseValue); });
    return outputs;
}

} // namespace assay::runner

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay::runner {

/// The little of ONNX Runtime's C interface that Assay uses. Each member throws a Failure with the library's own words.
class OnnxRuntime {
public:
    /// Owns one of the library's objects.
    using Handle = std::shared_ptr<void>;

    struct SessionSettings {
        int optimisationLevel = 0;
        int threads = 1;
        /// If not empty, where to write the model as the optimiser leaves it.
        std::string saveAs;
    };

    struct Tensor {
        int type = 0; ///< ONNX's number.
        std::vector<std::int64_t> shape;
        char* data = nullptr;
    };

    /// Loads the library, which stays until the process ends.
    explicit OnnxRuntime(const std::string& library);

    const std::string& version() const { return m_version; }
    Handle createSession(std::string_view model, const SessionSettings& settings) const;
    Handle createTensor(int type, const std::vector<std::int64_t>& shape) const;
    /// Nothing for a value of another kind, such as a sequence.
    std::optional<Tensor> tensorOf(const Handle& value) const;
    std::vector<Handle> run(const Handle& session, const std::vector<std::string>& inputNames,
                            const std::vector<Handle>& inputs, const std::vector<std::string>& outputNames) const;

private:
    enum class Slot : std::uint8_t;

    template <typename Returned, typename... Arguments>
    Returned call(Slot slot, Arguments... arguments) const;
    /// Calls a function that returns a status.
    template <typename... Arguments>
    void check(Slot slot, Arguments... arguments) const;
    /// Calls a function whose last argument receives a new object.
    template <typename... Arguments>
    Handle create(Slot slot, Slot release, Arguments... arguments) const;
    Handle own(void* object, Slot release) const;

    void (*const* m_table)() = nullptr;
    std::string m_version;
    Handle m_environment;
    void* m_allocator = nullptr;
};

} // namespace assay::runner

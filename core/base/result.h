// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <fmt/core.h>
#include <tl/expected.hpp>

#include <exception>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace assay {

/// Why something could not be done. Code reads the members, and only what shows it to the user calls message().
struct Error {
    /// Input is what the user gave, and Output what was to be written.
    enum class Kind { Input, Output, Cancelled, Internal };

    /// A clause such as "it is empty" where a file is, or will be, named; otherwise a whole sentence.
    std::string cause;
    Kind kind = Kind::Input;
    std::string file;
    int line = 0;       ///< From 1; 0 if there is none.
    std::string advice; ///< What to do, in whole sentences.

    /// "Cannot read FILE: line 3: CAUSE. ADVICE", less the parts that are absent.
    std::string message() const;
    /// The same error, about `path`, unless it names a file already or is no fault of the input.
    Error in(const std::filesystem::path& path) const;
};

template <typename T = void>
using Result = tl::expected<T, Error>;

/// `return fail("{} is empty", name);` from any function that returns a Result.
template <typename... Args>
tl::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args)
{
    return tl::unexpected(Error{fmt::format(format, std::forward<Args>(args)...)});
}

inline tl::unexpected<Error> fail(Error error)
{
    return tl::unexpected(std::move(error));
}

/// Carries an Error out of deep code such as a parser, up to the nearest guarded(). Functions that other folders call
/// return a Result instead.
class Failure : public std::runtime_error {
public:
    explicit Failure(Error error) : std::runtime_error(error.message()), m_error(std::move(error)) {}
    const Error& error() const { return m_error; }

private:
    Error m_error;
};

template <typename... Args>
[[noreturn]] void throwFailure(fmt::format_string<Args...> format, Args&&... args)
{
    throw Failure(Error{fmt::format(format, std::forward<Args>(args)...)});
}

/// The value of a result; throws its error as a Failure.
template <typename T>
T orThrow(Result<T> result)
{
    if (!result) {
        throw Failure(result.error());
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

/// The value of a result; throws its error as one about `file`.
template <typename T>
T orThrow(Result<T> result, const std::filesystem::path& file)
{
    if (!result) {
        throw Failure(result.error().in(file));
    }
    return orThrow(std::move(result));
}

/// The exception being handled, as an Error. Anything but a Failure is our own fault, and says so.
Error currentError();

/// Runs `work` and turns what it throws into an error. `work` returns a plain value, nothing, or a Result.
template <typename Work>
auto guarded(Work&& work)
{
    using Value = std::invoke_result_t<Work>;
    constexpr bool isResult = requires { typename Value::error_type; };
    using Outcome =
        typename std::conditional_t<isResult, std::type_identity<Value>, std::type_identity<Result<Value>>>::type;
    try {
        if constexpr (std::is_void_v<Value>) {
            work();
            return Outcome();
        } else {
            return Outcome(work());
        }
    } catch (...) {
        return Outcome(fail(currentError()));
    }
}

} // namespace assay

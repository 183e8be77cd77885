// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/result.h"

#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay::thresholds {

/// A whole number of any size, as PEP 440 allows.
class Natural {
public:
    Natural() = default;
    explicit Natural(std::string_view digits);

    const std::string& text() const { return m_digits; }
    Natural next() const;

    std::strong_ordering operator<=>(const Natural& other) const;
    bool operator==(const Natural&) const = default;

private:
    std::string m_digits = "0";
};

/// A version as PEP 440 defines and orders it.
struct Version {
    struct PreRelease {
        std::string phase; ///< "a", "b" or "rc".
        Natural number;
    };

    Natural epoch;
    std::vector<Natural> release;
    std::optional<PreRelease> pre;
    std::optional<Natural> post;
    std::optional<Natural> dev;
    std::vector<std::string> local;

    static Result<Version> parse(std::string_view text);

    /// The canonical spelling.
    std::string text() const;
    bool isPreRelease() const { return pre || dev; }
    /// The epoch and release alone.
    Version base() const { return {epoch, release}; }
    Version withoutLocal() const { return {epoch, release, pre, post, dev}; }
    /// A number of the release, which counts as padded with zeros.
    Natural part(std::size_t position) const;

    std::weak_ordering operator<=>(const Version& other) const;
    bool operator==(const Version& other) const { return std::is_eq(*this <=> other); }
};

} // namespace assay::thresholds

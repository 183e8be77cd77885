// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/encoding.h"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace assay::submission {

/// Whether a RunLog keeps the value of this key.
bool isKeptLogKey(std::string_view key);

/// What the checks need of one run, under the keys of LoadGen's detail log. A round has thousands, so it is compact.
/// Asking for a key that is never kept throws std::logic_error, since it would read as absent from every log.
class RunLog {
public:
    using Value = std::variant<std::monostate, bool, std::uint64_t, double, std::string_view>;

    struct ErrorLine {
        int line = 0;
        std::string message;
        std::size_t count = 1; ///< Of the lines that it stands for.
    };

    /// The first value of a key wins.
    void add(std::string_view key, Value value, int line);
    void addError(std::string message, int line);
    /// Gives back spare memory.
    void finish();

    bool has(std::string_view key) const { return find(key) != nullptr; }
    /// In the order of the log.
    std::vector<std::string_view> keys() const;
    /// Each is empty if the key is absent or holds another type.
    std::optional<double> number(std::string_view key) const;
    std::optional<std::uint64_t> whole(std::string_view key) const;
    std::optional<std::string_view> text(std::string_view key) const;
    /// Whether it is true, or a number other than 0.
    bool isOn(std::string_view key) const;
    /// 0 if it is absent.
    int line(std::string_view key) const;
    /// For a message: the value, or that there is none. Text that looks like another type is in quotes.
    std::string shown(std::string_view key) const;

    /// The first of each message. The last stands for all the rest if there are very many.
    const std::vector<ErrorLine>& errors() const { return m_errors; }
    /// Equal for copies of one run, whatever their line ends. Never 0.
    std::size_t fingerprint() const;

    Encoding encoding = Encoding::Utf8;

private:
    enum class Type : std::uint8_t { Other, Flag, Whole, Number, Text };
    struct Item {
        std::uint32_t keyOffset = 0;
        std::uint16_t keyLength = 0;
        Type type = Type::Other;
        int line = 0;
        std::uint64_t bits = 0; ///< For a text, its length: it follows the key.
    };

    const Item* find(std::string_view key) const;

    std::string m_characters;
    std::vector<Item> m_items;
    std::vector<ErrorLine> m_errors;
};

} // namespace assay::submission

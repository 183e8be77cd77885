// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <cstddef>
#include <cstdint>

/// Input past one of these is refused by name. The manual's page on limits lists them.
namespace assay::limits {

constexpr std::size_t treeEntries = 5'000'000;
/// All that one archive of a submission unpacks to.
constexpr std::uint64_t archiveBytes = std::uint64_t{64} << 30;
constexpr std::size_t logLineBytes = std::size_t{256} << 20;
constexpr int nesting = 256;
constexpr std::size_t dumpLayers = 1'000'000;
/// The Python objects in one pickle. An array is a handful of them, whatever its size.
constexpr std::size_t pickleValues = 20'000'000;
constexpr std::size_t rank = 32;
/// Along one axis. A layer with more is scored as a whole.
constexpr std::int64_t channels = 262'144;
/// Of one threshold table. Finding gaps and overlaps takes time with the square of this.
constexpr std::size_t tableRanges = 500;
constexpr std::int64_t generatedOperators = 10'000'000;
/// Of one JSON document that is read whole.
constexpr std::size_t jsonValues = 10'000'000;
/// The cells of one table that is read whole, such as a name map.
constexpr std::size_t tableCells = 5'000'000;
/// A file of measurements for Thresholds, as CSV or JSON. A log may be larger.
constexpr std::uint64_t valuesFileBytes = std::uint64_t{16} << 20;
/// A file that is read whole, such as a system description, a name map or a threshold table.
constexpr std::uint64_t wholeFileBytes = std::uint64_t{256} << 20;

} // namespace assay::limits

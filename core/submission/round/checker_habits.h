// SPDX-License-Identifier: GPL-3.0-only
#pragma once

namespace assay::submission {

/// Where the generations of MLCommons' checker differ. The defaults are those of v6.0 and later.
struct CheckerHabits {
    bool refusesClutter = false; ///< The rules marked as clutter are errors.
    bool refusesHiddenRootFiles = false;
    bool refusesLinksToFiles = false;
    bool skipsSubmitterWithoutResults = false;
    bool needsCodePerModel = false; ///< code/<model>, in the split layout.
    bool knowsMergedNames = true;   ///< measurements.json and src/, in the merged layout.
    bool knowsEndpoints = true;
    /// Certain fields of a description must be strings. Otherwise only those that its summary is made from count.
    bool needsTextFields = false;
    bool takesAnyValueAsNetwork = true; ///< Even "is_network": "false" calls for the network fields.
    bool holdsOpenToSettings = false;   ///< Equal issue mode and the size of the Offline query bind open too.
    bool refusesErrorLinesInTests = false;
    bool needsTest01Accuracy = false; ///< TEST01/accuracy/ is needed even when the test passed.
    bool needsPowerDocuments = false;
    bool needsRangingResult = false;
    bool opensEveryTest = true;       ///< Also those that a result does not need, and in open.
    bool holdsOpenToSuite = false;    ///< An open system too may run only the benchmarks of its own type.
    bool needsOwnTokenLimits = false; ///< An Interactive folder is not held to those of Server where it has none.
    bool takesPassWithinLine = false; ///< In the verify_accuracy.txt of TEST01.
};

/// The single script of v5.x.
inline constexpr CheckerHabits v5CheckerHabits{.refusesClutter = true,
                                               .refusesHiddenRootFiles = true,
                                               .refusesLinksToFiles = true,
                                               .skipsSubmitterWithoutResults = true,
                                               .needsCodePerModel = true,
                                               .knowsMergedNames = false,
                                               .knowsEndpoints = false,
                                               .needsTextFields = true,
                                               .takesAnyValueAsNetwork = false,
                                               .holdsOpenToSettings = true,
                                               .refusesErrorLinesInTests = true,
                                               .needsTest01Accuracy = true,
                                               .needsPowerDocuments = true,
                                               .needsRangingResult = true,
                                               .opensEveryTest = false,
                                               .holdsOpenToSuite = true,
                                               .needsOwnTokenLimits = true,
                                               .takesPassWithinLine = true};

} // namespace assay::submission

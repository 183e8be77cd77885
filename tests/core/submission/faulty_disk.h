// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/apply/disk.h"

#include <functional>

namespace assay::test {

/// The real disk, except that it does not wait for the hardware and asks `fault` before each operation.
class FaultyDisk : public submission::Disk {
public:
    /// Gets the operation's number, from 0, and returns an errno value or 0.
    std::function<int(int)> fault;
    int operations = 0;

    void sync(const fs::path& folder) override
    {
        attempt("finish writing to", folder, [] { return true; });
    }

protected:
    int injectedError() override
    {
        const int number = operations++;
        return fault ? fault(number) : 0;
    }
};

} // namespace assay::test

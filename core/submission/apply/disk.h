// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"

#include <optional>
#include <vector>

namespace assay::submission {

/// Every change that a fix makes to the disk. Each throws a Failure that names the path and the cause. Tests derive
/// from it to make any one of them fail, and to stand for other file systems.
class Disk {
public:
    virtual ~Disk() = default;
    /// `disk`, or the real one if that is null.
    static Disk& orReal(Disk* disk);

    void makeFolder(const fs::path& path);
    /// Also those above it; it may exist.
    void makeFolders(const fs::path& path);
    void makeLink(const fs::path& path, const std::string& target);
    /// Never replaces what is at `to`.
    virtual void rename(const fs::path& from, const fs::path& to);
    /// With all below it. Follows no link.
    void remove(const fs::path& path);
    /// Returns when all that was written to this folder's file system would outlast a power cut.
    virtual void sync(const fs::path& folder);

    virtual sys::Lock lock(const Descriptor& folder) { return sys::tryLock(folder); }
    /// As they are spelt on disk. Empty if the folder cannot be listed.
    virtual std::vector<std::string> namesIn(const fs::path& folder);

    /// Without `permissions`, the file gets those of any new file.
    Descriptor create(const fs::path& path, std::optional<unsigned> permissions = {});
    void write(const Descriptor& file, const fs::path& path, std::string_view bytes);
    /// Closes the file, which is when some file systems first report an error.
    void finish(Descriptor file, const fs::path& path, std::optional<std::int64_t> modifiedNs = {});
    void writeWhole(const fs::path& path, std::string_view bytes);

protected:
    /// Called before each operation. An errno value makes it fail.
    virtual int injectedError() { return 0; }
    /// `call` returns false and sets errno on failure.
    template <typename Call>
    void attempt(std::string_view verb, const fs::path& path, const Call& call)
    {
        const int injected = injectedError();
        if (injected != 0 || !call()) {
            refuse(verb, path, injected != 0 ? injected : errno);
        }
    }

private:
    [[noreturn]] static void refuse(std::string_view verb, const fs::path& path, int error);
};

/// Whether anything is at a path, be it a broken link. Throws if that cannot be told.
bool isPresent(const fs::path& path);

} // namespace assay::submission

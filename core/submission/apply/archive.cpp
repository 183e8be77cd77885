// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/apply/changes.h"
#include "core/submission/apply/recovery.h"
#include "core/submission/apply/tree_writer.h"

#include <archive.h>
#include <archive_entry.h>

#include "core/submission/apply/draft.h"
#include <ctime>

namespace assay::submission {
namespace {

class TarWriter {
public:
    TarWriter(const Descriptor& file, fs::path name, Progress& progress) : m_name(std::move(name)), m_bytes(progress)
    {
        // GNU's format takes long names as bytes, whatever the locale.
        require(archive_write_set_format_gnutar(m_archive.get()) == ARCHIVE_OK &&
                archive_write_add_filter_gzip(m_archive.get()) == ARCHIVE_OK &&
                archive_write_open_fd(m_archive.get(), file.get()) == ARCHIVE_OK);
    }

    void add(const std::string& path, const Node& node)
    {
        if (node.kind == Node::Kind::Unreadable) {
            throwFailure("{} cannot be packed: {}.", path, node.text);
        }
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
        const Content::OnDisk* source = node.isFile() ? node.content->disk() : nullptr;
        const bool executable = !node.isFile() || (node.content->permissions().value_or(0) & 0100) != 0;
        archive_entry_copy_pathname(entry.get(), path.c_str());
        archive_entry_set_filetype(entry.get(), node.isFile() ? AE_IFREG : node.isLink() ? AE_IFLNK : AE_IFDIR);
        archive_entry_set_perm(entry.get(), executable ? 0755 : 0644);
        archive_entry_set_mtime(entry.get(), source != nullptr ? source->stamp.modifiedNs / 1'000'000'000 : m_now, 0);
        archive_entry_set_size(entry.get(), node.isFile() ? static_cast<la_int64_t>(node.content->size()) : 0);
        if (node.isLink()) {
            archive_entry_copy_symlink(entry.get(), node.text.c_str());
        }
        require(archive_write_header(m_archive.get(), entry.get()) >= ARCHIVE_WARN);
        if (node.isFile()) {
            m_bytes.stream(*node.content, [&](std::string_view block) {
                require(archive_write_data(m_archive.get(), block.data(), block.size()) == std::ssize(block));
            });
        }
    }

    void close() { require(archive_write_close(m_archive.get()) == ARCHIVE_OK); }

private:
    void require(bool succeeded) const
    {
        if (!succeeded) {
            throwFailure("Cannot write {}: {}.", m_name.string(), systemMessage(archive_errno(m_archive.get())));
        }
    }

    fs::path m_name;
    FinalBytes m_bytes;
    std::time_t m_now = std::time(nullptr);
    std::unique_ptr<archive, int (*)(archive*)> m_archive{archive_write_new(), archive_write_free};
};

void pack(const Tree& tree, const fs::path& draft, const fs::path& target, Progress& progress)
{
    progress.begin("Writing the archive", FinalBytes::workOf({tree.root()}));
    const Descriptor file = Disk::orReal(nullptr).create(draft);
    TarWriter writer(file, target, progress);
    walk(tree.root(), "", [&](const std::string& path, const NodePtr& node) {
        if (path.starts_with('.') || lastName(path) == journalFolderName || node->kind == Node::Kind::Unlisted) {
            return false;
        }
        if (!path.empty()) {
            writer.add(path, *node);
        }
        return true;
    });
    writer.close();
    if (!sys::syncFile(file) || std::rename(draft.c_str(), target.c_str()) != 0) {
        throwFailure("Cannot write {}: {}.", target.string(), systemMessage(errno));
    }
}

} // namespace

Result<> exportArchive(const Submission& submission, const fs::path& archive, Progress& progress, bool despiteErrors)
{
    return guarded([&]() -> Result<> {
        const fs::path target = placeOutside(submission, archive);
        requireUnchanged(submission, {}, progress);
        const Submission packed = copyOf(submission);
        if (const Tally tally = orThrow(check(packed, progress)).tally(); tally.errors > 0 && !despiteErrors) {
            return fail("The submission has {}, so no archive was written.", counted(tally.errors, "error"));
        }
        pack(packed.tree, Draft(target).path(), target, progress);
        return {};
    });
}

} // namespace assay::submission

// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/staging.h"

#include "core/kneron/folders.h"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <ranges>

namespace assay::kneron {
namespace {

void checkWritten(const std::error_code& error, const fs::path& path)
{
    if (error) {
        throwFailure("Cannot write {}: {}.", path.string(), error.message());
    }
}

void makeFolders(const fs::path& path)
{
    std::error_code error;
    fs::create_directories(path, error);
    checkWritten(error, path);
}

} // namespace

Staging::Staging(fs::path parent) : m_parent(std::move(parent))
{
    makeFolders(m_parent);
    std::string pattern = (m_parent / ".assay-XXXXXX").string();
    if (!mkdtemp(pattern.data())) {
        throwFailure("Cannot write in {}: {}.", m_parent.string(), systemMessage(errno));
    }
    m_work = pattern;
}

Staging::~Staging()
{
    std::error_code ignored;
    fs::remove_all(m_work / "new", ignored);
    // These two go only if they are empty: an old folder that could not be put back must not be lost.
    fs::remove(m_work / "old", ignored);
    fs::remove(m_work, ignored);
}

fs::path Staging::addFolder(const fs::path& name)
{
    fs::path folder = m_work / "new" / name;
    makeFolders(folder);
    m_names.push_back(name);
    return folder;
}

void Staging::addLink(const fs::path& name, const fs::path& target)
{
    linkBeside(m_work / "new" / name, target);
    m_names.push_back(name);
}

void Staging::commit()
{
    makeFolders(m_work / "old");
    std::vector<std::pair<fs::path, fs::path>> moves;
    for (const fs::path& name : m_names) {
        if (isTaken(m_parent / name)) {
            moves.emplace_back(m_parent / name, m_work / "old" / name);
        }
        moves.emplace_back(m_work / "new" / name, m_parent / name);
    }
    std::error_code ignored;
    for (std::size_t done = 0; done < moves.size(); ++done) {
        std::error_code error;
        fs::rename(moves[done].first, moves[done].second, error);
        for (std::size_t undo = done; error && undo-- > 0;) {
            fs::rename(moves[undo].second, moves[undo].first, ignored);
        }
        checkWritten(error, m_parent / moves[done].first.filename());
    }
    fs::remove_all(m_work / "old", ignored);
}

void linkBeside(const fs::path& link, const fs::path& target)
{
    std::error_code error;
    fs::create_symlink(target, link, error);
    if (error) {
        fs::copy(link.parent_path() / target, link, fs::copy_options::recursive, error);
    }
    checkWritten(error, link);
}

void writeStaged(const fs::path& path, std::string_view content)
{
    std::ofstream file(path, std::ios::binary);
    file.write(content.data(), std::ssize(content));
    file.close();
    if (!file) {
        throwFailure("Cannot write {}: {}.", path.string(), systemMessage(errno));
    }
}

} // namespace assay::kneron

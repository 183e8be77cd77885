// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/suite/suite.h"

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/kneron/folders.h"

#include <algorithm>
#include <array>

namespace assay::kneron {
namespace {

constexpr std::array<std::string_view, 2> modelSuffixes{".origin.onnx", ".origin.bie"};

std::optional<fs::path> anyModelIn(const fs::path& input)
{
    for (const fs::path& file : listIfPossible(input).files) {
        if (file.extension() == ".onnx" || file.extension() == ".bie") {
            return file;
        }
    }
    return std::nullopt;
}

std::string whyNoModel(const fs::path& folder)
{
    const std::string name = fullPath(folder).filename().string();
    const auto other = anyModelIn(folder / "input");
    if (!other) {
        return fmt::format("input/ holds neither {0}.origin.onnx nor {0}.origin.bie", name);
    }
    if (!isFile(*other)) {
        return fmt::format("input/{} is a link that leads nowhere", other->filename().string());
    }
    return fmt::format("its model is called {}, but must be called {}.origin{}", other->filename().string(), name,
                       other->extension().string());
}

} // namespace

std::optional<fs::path> modelFileOf(const fs::path& caseFolder)
{
    for (const std::string_view suffix : modelSuffixes) {
        if (fs::path model = caseFolder / "input" / (fullPath(caseFolder).filename() += suffix); isFile(model)) {
            return model;
        }
    }
    return std::nullopt;
}

bool hasCaseParts(const fs::path& folder)
{
    const fs::path input = folder / "input";
    return isFolder(input) && (isFolder(input / "knerex_input") || modelFileOf(folder));
}

std::string whyNotACase(const fs::path& folder)
{
    std::error_code error;
    if (!fs::is_directory(folder / "input", error)) {
        return error == std::errc::permission_denied ? "it may not be read" : "it has no folder input";
    }
    std::vector<std::string> reasons;
    if (!modelFileOf(folder)) {
        reasons.push_back(whyNoModel(folder));
    }
    if (const fs::path inputs = folder / "input/knerex_input"; !isFolder(inputs)) {
        reasons.emplace_back(isTaken(inputs) ? "input/knerex_input does not lead to a folder"
                                             : "it has no folder input/knerex_input");
    }
    return join(reasons, ", and ");
}

Result<std::vector<SuiteEntry>> listSuite(const fs::path& suite, Progress& progress)
{
    return guarded([&] {
        const auto categories = orThrow(listFolder(suite)).folders;
        std::vector<SuiteEntry> entries;
        progress.begin("Looking for cases", categories.size());
        for (const fs::path& category : categories) {
            const auto listing = listFolder(category);
            if (!listing) {
                entries.push_back({category.filename().string(), category, "it cannot be listed"});
            }
            for (const fs::path& folder : listing.value_or(Listing()).folders) {
                progress.stopIfCancelled();
                entries.push_back({(category.filename() / folder.filename()).string(), folder, whyNotACase(folder)});
            }
            progress.advance();
        }
        const bool isCase = hasCaseParts(suite);
        if (std::ranges::none_of(entries, &SuiteEntry::isCase) &&
            (isCase || std::ranges::any_of(categories, hasCaseParts))) {
            const fs::path above = fullPath(suite).parent_path();
            throwFailure("{} is {}, not a suite. Cases lie two levels below the suite, which would be {}.",
                         suite.string(), isCase ? "a case" : "a category",
                         (isCase ? above.parent_path() : above).string());
        }
        std::ranges::sort(entries, {}, [](const SuiteEntry& entry) { return fs::path(entry.name); });
        return entries;
    });
}

bool looksLikeSuite(const fs::path& folder)
{
    return std::ranges::any_of(listIfPossible(folder).folders, [](const fs::path& category) {
        return std::ranges::any_of(listIfPossible(category).folders, hasCaseParts);
    });
}

bool Selection::keeps(std::string_view name) const
{
    const auto has = [&](const std::string& word) {
        return ignoreCase ? contains(lowerCase(name), lowerCase(word)) : contains(name, word);
    };
    const auto hasAll = [&](const Words& words) { return std::ranges::all_of(words, has); };
    const auto excludes = [&](const std::string& word) { return !word.empty() && has(word); };
    return hasAll(include) && std::ranges::none_of(exclude, excludes) &&
           (!allowList || std::ranges::any_of(*allowList, hasAll));
}

Words wordsOf(std::string_view line)
{
    std::string plain(line);
    std::ranges::replace_if(plain, [](char c) { return contains("\t,;\"", {&c, 1}); }, ' ');
    Words words;
    for (const std::string_view word : split(plain, ' ')) {
        if (!trimmed(word).empty()) {
            words.emplace_back(trimmed(word));
        }
    }
    return words;
}

Result<std::vector<Words>> readAllowList(const fs::path& path)
{
    return readTextFile(path).map([](const std::string& text) {
        std::vector<Words> lines;
        for (const std::string_view line : splitLines(text)) {
            if (Words words = wordsOf(line); !words.empty()) {
                lines.push_back(std::move(words));
            }
        }
        return lines;
    });
}

std::vector<std::string> unusedLines(const std::vector<Words>& allowList, const std::vector<SuiteEntry>& entries)
{
    if (allowList.empty()) {
        return {"The allow list has no words, so it allows no case."};
    }
    std::vector<std::string> sentences;
    for (const Words& line : allowList) {
        const auto selectsAny = [&](bool ignoreCase) {
            const Selection selection{.include = line, .ignoreCase = ignoreCase};
            return std::ranges::any_of(entries, [&](const auto& entry) { return selection.keeps(entry.name); });
        };
        if (!selectsAny(false)) {
            sentences.push_back(fmt::format("The allow list's line \"{}\" matches no case{}.", join(line, " "),
                                            selectsAny(true) ? ", because its letter case differs" : ""));
        }
    }
    return sentences;
}

} // namespace assay::kneron

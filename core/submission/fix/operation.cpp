// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/fix/plan.h"

namespace assay::submission {

std::string describe(const FileOperation& operation)
{
    using Kind = FileOperation::Kind;
    switch (operation.kind) {
    case Kind::Copy:
        return fmt::format("Copy {} to {}", operation.source, operation.path);
    case Kind::Move:
        return fmt::format("Move {} to {}", operation.source, operation.path);
    case Kind::Remove:
        return "Remove " + operation.path;
    case Kind::Create:
        return "Create " + operation.path;
    case Kind::Edit:
        return "Edit " + operation.path;
    case Kind::Truncate:
        break;
    }
    return "Truncate " + operation.path;
}

std::vector<DiffLine> diffOf(const FileOperation& operation)
{
    const auto before = splitLines(operation.before);
    const auto after = splitLines(operation.after);
    // A repair changes lines where they stand, and adds or drops a few. So pair lines up, and at a difference let the
    // longer side catch up if that makes them agree again.
    std::vector<DiffLine> lines;
    for (std::size_t old = 0, now = 0; old < before.size() || now < after.size();) {
        const std::size_t oldLeft = before.size() - old;
        const std::size_t nowLeft = after.size() - now;
        if (oldLeft > 0 && nowLeft > 0 && before[old] == after[now]) {
            lines.push_back({' ', std::string(after[now++])});
            ++old;
            continue;
        }
        const bool added = oldLeft == 0 || (nowLeft > oldLeft && before[old] == after[now + 1]);
        const bool dropped = nowLeft == 0 || (oldLeft > nowLeft && before[old + 1] == after[now]);
        if (!added) {
            lines.push_back({'-', std::string(before[old++])});
        }
        if (!dropped) {
            lines.push_back({'+', std::string(after[now++])});
        }
    }
    constexpr std::size_t context = 2;
    std::vector<DiffLine> shown;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const std::size_t first = index - std::min(index, context);
        const auto near = std::span(lines).subspan(first, std::min(lines.size(), index + context + 1) - first);
        if (std::ranges::any_of(near, [](const DiffLine& line) { return line.mark != ' '; })) {
            shown.push_back(lines[index]);
        }
    }
    return shown;
}

} // namespace assay::submission

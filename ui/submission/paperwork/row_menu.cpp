// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/paperwork/row_menu.h"

#include "core/base/text.h"
#include "core/submission/layout.h"
#include "ui/submission/document.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QMenu>
#include <QUrl>

namespace assay::ui::submission {

namespace {

/// The desktop might run a file of another kind, rather than show it.
bool isForAnEditor(const Entry& file)
{
    constexpr std::array endings{".conf", ".csv", ".json", ".log", ".md", ".txt", ".yaml", ".yml"};
    const std::string name = lowerCase(file.name());
    return file.isFile() && std::ranges::any_of(endings, [&](const char* ending) { return name.ends_with(ending); });
}

void fillRowMenu(QMenu& menu, const SubmissionDocument& document, const RowTarget& target)
{
    const Submission& opened = document.snapshot()->submission;
    const Entry entry = Entry(opened.tree) / target.path;
    const auto onDisk = [&](const std::string& path) {
        return fromPath(path.empty() ? opened.tree.location() : opened.tree.location() / path);
    };
    const auto addOpener = [&](const QString& text, std::string_view iconName, const Entry& place) {
        return menu.addAction(icon(iconName), text,
                              [url = QUrl::fromLocalFile(onDisk(place.path()))] { QDesktopServices::openUrl(url); });
    };

    if (document.isWritable()) {
        if (target.form) {
            menu.addAction(icon("edit"), QObject::tr("Edit in the form…"),
                           [&document, place = *target.form] { emit document.formRequested(place); });
        }
        if (entry.isFolder()) {
            menu.addAction(icon("added"), QObject::tr("Add runs…"), [&document] { emit document.addingRequested(); });
        }
        const Entry file = entry.isFolder() && target.form ? formFileOf(opened, target.form->subject) : entry;
        addOpener(QObject::tr("Open in the editor"), "file", file)->setEnabled(isForAnEditor(file));
        Entry folder = entry;
        while (!folder.isFolder()) {
            folder = folder.parent();
        }
        addOpener(QObject::tr("Show in the file manager"), "folder", folder);
    }
    menu.addAction(icon("copy"), QObject::tr("Copy the path"),
                   [path = document.isWritable() ? onDisk(target.path) : qs(target.path)] {
                       QApplication::clipboard()->setText(path);
                   });
}

} // namespace

RowTarget rowTargetOf(const std::string& folder)
{
    const auto depth = std::ranges::count(folder, '/') + 1;
    return {folder, depth == 4 || depth == 6 ? std::optional(FormPlace{folder}) : std::nullopt};
}

RowTarget rowTargetOf(const SubmissionDocument& document, const Finding& finding)
{
    // A finding of a planned tree may be about a folder that is not there yet.
    const bool exists = (Entry(document.snapshot()->submission.tree) / finding.path).isFolder();
    return {finding.file.empty() ? finding.path : finding.file,
            exists ? formPlaceOf(document.snapshot()->report, finding) : std::nullopt};
}

void addRowMenu(QAbstractItemView* view, const SubmissionDocument& document,
                std::function<std::optional<RowTarget>()> current)
{
    view->setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(view, &QWidget::customContextMenuRequested, view,
                     [view, &document, current = std::move(current)](const QPoint& point) {
                         if (const auto target = document.snapshot() ? current() : std::nullopt) {
                             auto* menu = new QMenu(view);
                             menu->setAttribute(Qt::WA_DeleteOnClose);
                             fillRowMenu(*menu, document, *target);
                             menu->popup(view->viewport()->mapToGlobal(point));
                         }
                     });
}

} // namespace assay::ui::submission

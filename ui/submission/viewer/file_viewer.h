// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/details.h"
#include "ui/shell/job.h"
#include "ui/submission/viewer/text_file.h"
#include "ui/submission/wording.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;

namespace assay::ui {
class Banner;
class FilterEdit;
} // namespace assay::ui

namespace assay::ui::submission {

class TextView;

/// A choice of files, the text of the chosen one, and a search through it. Reading and searching run in the background.
class FileViewer : public QWidget {
    Q_OBJECT

public:
    struct Place {
        std::string path;
        int line = 0;
    };

    FileViewer();

    /// Opens `wanted` if it is given. Otherwise the open file stays open, or gives way to its namesake among these.
    void setFiles(Tree tree, std::vector<ResultFile> files, const std::optional<Place>& wanted);

private:
    void open(int index, std::optional<int> line);
    void showText(std::shared_ptr<const TextFile> file);
    void search(bool jump);
    /// The first match at or after the position, for a `direction` of 0.
    void stepToMatch(int direction);

    Tree m_tree;
    std::vector<ResultFile> m_files;
    ResultFile m_open;
    std::shared_ptr<const TextFile> m_text;
    QComboBox* m_choice;
    FilterEdit* m_search;
    QLabel* m_count;
    Banner* m_banner;
    TextView* m_view;
    QCheckBox* m_wrap;
    Job m_reading{Pool::Interactive};
    Job m_searching{Pool::Interactive};
};

} // namespace assay::ui::submission

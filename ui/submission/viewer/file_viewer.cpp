// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/viewer/file_viewer.h"

#include "core/base/text.h"
#include "ui/submission/viewer/text_view.h"
#include "ui/submission/wording.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>

namespace assay::ui::submission {

namespace {

QString matchCount(const Matches& matches)
{
    return numberText(matches.offsets.size()) + qs(matches.offsets.size() == Matches::most ? "+" : "");
}

} // namespace

FileViewer::FileViewer()
    : m_text(std::make_shared<TextFile>()),
      m_choice(stretchingChoiceBox(tr("File"), tr("The file to show"))),
      m_search(new FilterEdit(tr("Find in this file"), nullptr)),
      m_count(plainLabel({}, TextStyle::Muted)),
      m_banner(new Banner),
      m_view(new TextView),
      m_wrap(new QCheckBox(tr("Wrap")))
{
    m_choice->setMaxVisibleItems(24);
    m_wrap->setToolTip(tr("Break long lines at the edge of the view"));
    QAction* previous = addCommand(this, tr("Previous match"), "up", "Shift+F3", [this] { stepToMatch(-1); });
    QAction* next = addCommand(this, tr("Next match"), "down", "F3", [this] { stepToMatch(1); });

    QVBoxLayout* layout = column();
    setLayout(layout);
    layout->addLayout(row({m_choice, m_wrap}));
    layout->addLayout(row(
        {m_search, m_count, actionButton(previous, ButtonStyle::IconOnly), actionButton(next, ButtonStyle::IconOnly)}));
    layout->addWidget(m_banner);
    layout->addWidget(m_view, 1);
    setFocusProxy(m_view);

    connect(m_choice, &QComboBox::activated, this, [this](int index) { open(index, std::nullopt); });
    connect(m_wrap, &QCheckBox::toggled, m_view, &TextView::setWrapped);
    connect(m_search, &FilterEdit::filterChanged, this, [this] { search(true); });
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        m_search->flush();
        if (!m_searching.running()) {
            stepToMatch(QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
        }
    });
}

void FileViewer::setFiles(Tree tree, std::vector<ResultFile> files, const std::optional<Place>& wanted)
{
    m_tree = std::move(tree);
    m_files = std::move(files);
    m_choice->clear();
    for (const ResultFile& file : m_files) {
        m_choice->addItem(qs(fmt::format("{}  ({})", file.label, formatBytes(file.size))));
    }
    auto chosen = wanted ? std::ranges::find(m_files, wanted->path, &ResultFile::path) : m_files.end();
    const std::optional<int> line = chosen != m_files.end() ? std::optional(wanted->line) : std::nullopt;
    if (chosen == m_files.end()) {
        chosen = std::ranges::find(m_files, m_open.label, &ResultFile::label);
    }
    if (m_files.empty()) {
        m_reading.abandon();
        m_open = {};
        showText(std::make_shared<TextFile>());
        m_banner->showMessage(Status::Info, tr("There is no file to show here."));
    } else {
        open(chosen == m_files.end() ? 0 : static_cast<int>(chosen - m_files.begin()), line);
    }
}

void FileViewer::open(int index, std::optional<int> line)
{
    const ResultFile& file = m_files.at(static_cast<std::size_t>(index));
    m_choice->setCurrentIndex(index);
    m_reading.start(
        [node = m_tree.resolve(file.path).node, path = file.path](Progress&) {
            if (!node || !node->isFile()) {
                throwFailure("{} is not a file that can be read.", path);
            }
            return std::make_shared<const TextFile>(TextFile::read(*node->content));
        },
        [this, file, line](const Result<std::shared_ptr<const TextFile>>& text) {
            showText(text.value_or(std::make_shared<TextFile>()));
            if (!text) {
                m_banner->showMessage(Status::Error, qs(text.error().message()));
            } else if (m_text->isCut()) {
                m_banner->showMessage(Status::Info, tr("Only the first %1 of this file are shown and searched.")
                                                        .arg(qs(formatBytes(m_text->text().size()))));
            }
            if (line > 0) {
                m_wrap->setChecked(true); // The value that a finding cites lies far along its line.
            }
            if (line || file.path != m_open.path) {
                m_view->goToLine(line.value_or(0));
            }
            m_open = file;
        });
}

void FileViewer::showText(std::shared_ptr<const TextFile> file)
{
    m_text = std::move(file);
    m_banner->clear();
    m_view->setFile(m_text);
    search(false);
}

void FileViewer::search(bool jump)
{
    m_searching.start([file = m_text, phrase = m_search->text().toStdString()](
                          Progress& progress) { return file->find(phrase, progress); },
                      [this, jump](Result<Matches> found) {
                          m_view->setMatches(found ? std::move(*found) : Matches());
                          const Matches& matches = m_view->matches();
                          m_count->setText(matches.length == 0 ? QString() : tr("%1 found").arg(matchCount(matches)));
                          if (jump) {
                              stepToMatch(0);
                          }
                      });
}

void FileViewer::stepToMatch(int direction)
{
    const Matches& matches = m_view->matches();
    const auto count = std::ssize(matches.offsets);
    if (count == 0) {
        return;
    }
    const std::size_t from = m_view->position() + (direction > 0 ? 1 : 0);
    const auto following = std::ranges::lower_bound(matches.offsets, from) - matches.offsets.begin();
    const auto index = (following + (direction < 0 ? count - 1 : 0)) % count;
    m_view->select(matches.offsets[index], matches.offsets[index] + matches.length);
    m_count->setText(tr("%1 of %2").arg(numberText(index + 1), matchCount(matches)));
}

} // namespace assay::ui::submission

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/shell/start_page.h"

#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QFileInfo>
#include <QSettings>
#include <QTreeWidget>

namespace assay::ui {
namespace {

constexpr int mostRecentItems = 8;

QLabel* centredParagraph(const QString& text, TextStyle style)
{
    QLabel* label = paragraphLabel(text, style);
    label->setAlignment(Qt::AlignCenter);
    return label;
}

} // namespace

StartPage::StartPage(const WorkspaceInfo& info)
    : m_recentKey(info.id + qs("/recent")),
      m_banner(new Banner),
      m_buttons(row()),
      m_recent(new QTreeWidget),
      m_dropTarget(makeDropTarget(info)),
      m_recentSection(makeRecentList())
{
    QVBoxLayout* content = column(
        {nullptr, plainLabel(info.title, TextStyle::Title), paragraphLabel(info.purpose, TextStyle::Muted), m_banner});
    content->addSpacing(gap::medium);
    content->addWidget(m_dropTarget);
    content->addSpacing(gap::medium);
    content->addWidget(m_recentSection);
    content->addStretch(2);
    QWidget* middle = widgetOf(content);
    middle->setFixedWidth(680);
    setLayout(row({nullptr, middle, nullptr}));

    showRecent();
    onThemeChange(this, [this] { showRecent(); });
}

QWidget* StartPage::makeDropTarget(const WorkspaceInfo& info)
{
    QPushButton* open =
        button(info.openText, info.openText + qs(" (Ctrl+O)"), [this] { emit openRequested(); }, ButtonStyle::Primary);
    setFocusProxy(open);
    m_buttons->addStretch();
    m_buttons->addWidget(open);
    m_buttons->addWidget(
        button(tr("Open the example"), tr("Try it on made-up data"), [this] { emit exampleRequested(); }));
    m_buttons->addStretch();

    QVBoxLayout* layout = column();
    layout->setContentsMargins(40, 36, 40, 36);
    layout->addWidget(new IconLabel(icon(info.id.toStdString(), Colour::Accent), 44), 0, Qt::AlignHCenter);
    layout->addSpacing(gap::small);
    layout->addWidget(centredParagraph(info.dropText, TextStyle::Heading));
    layout->addWidget(centredParagraph(info.accepts, TextStyle::Muted));
    layout->addSpacing(gap::medium);
    layout->addLayout(m_buttons);
    auto* target = new QFrame;
    target->setObjectName("dropTarget");
    target->setLayout(layout);
    return target;
}

QWidget* StartPage::makeRecentList()
{
    m_recent->setObjectName("recentItems");
    setUpTable(m_recent, tr("Recent items"));
    m_recent->setColumnCount(2);
    m_recent->setHeaderHidden(true);
    m_recent->setTextElideMode(Qt::ElideMiddle);
    m_recent->setCursor(Qt::PointingHandCursor);
    const auto choose = [this](const QTreeWidgetItem* item) {
        // A double click also counts as a click, which has left this page by then.
        if (isVisible()) {
            emit recentChosen(item->data(0, Qt::UserRole).toStringList());
        }
    };
    connect(m_recent, &QTreeWidget::itemClicked, this, choose);
    connect(m_recent, &QTreeWidget::itemActivated, this, choose);

    const auto forget = [this] {
        QSettings().remove(m_recentKey);
        showRecent();
    };
    QVBoxLayout* layout = column();
    layout->addLayout(row({plainLabel(tr("Recent"), TextStyle::Heading), nullptr,
                           button(tr("Clear"), tr("Forget the recent items"), forget, ButtonStyle::Flat)}));
    layout->addWidget(m_recent);
    return widgetOf(layout);
}

void StartPage::addButton(QWidget* button)
{
    m_buttons->insertWidget(m_buttons->count() - 2, button);
}

void StartPage::addRecent(const QStringList& paths)
{
    QStringList absolute;
    for (const QString& path : paths) {
        absolute.append(QFileInfo(path).absoluteFilePath());
    }
    QVariantList items = QSettings().value(m_recentKey).toList();
    items.removeIf([&](const QVariant& item) { return item.toStringList() == absolute; });
    items.prepend(absolute);
    QSettings().setValue(m_recentKey, items.mid(0, mostRecentItems));
    showRecent();
}

void StartPage::showRecent()
{
    m_recent->clear();
    for (const QVariant& stored : QSettings().value(m_recentKey).toList()) {
        const QStringList paths = stored.toStringList();
        QStringList names;
        for (const QString& path : paths) {
            names.append(QFileInfo(path).fileName());
        }
        auto* item =
            new QTreeWidgetItem(m_recent, {names.join(qs(", ")), displayPath(QFileInfo(paths.value(0)).path())});
        item->setIcon(0, icon("recent", Colour::Muted));
        item->setData(0, Qt::UserRole, paths);
        item->setForeground(1, colour(Colour::Muted));
        item->setToolTip(0, plainToolTip(paths.join(u'\n')));
    }
    fitColumns(m_recent, 1);
    m_recent->setFixedHeight(m_recent->topLevelItemCount() * rowHeight(fontMetrics()) + gap::medium);
    m_recentSection->setVisible(m_recent->topLevelItemCount() > 0);
}

void StartPage::setDragging(bool dragging)
{
    m_dropTarget->setProperty("dragging", dragging);
    style()->unpolish(m_dropTarget);
    style()->polish(m_dropTarget);
}

} // namespace assay::ui

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/layer/layer_view.h"

#include "ui/featuremaps/fields.h"
#include "ui/featuremaps/layer/axis_bar.h"
#include "ui/featuremaps/layer/channel_grid.h"
#include "ui/featuremaps/layer/layer_heading.h"
#include "ui/featuremaps/layer/readout.h"
#include "ui/featuremaps/layer/stage.h"
#include "ui/featuremaps/layer/statistics_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/picture.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/theme.h"

#include <QActionGroup>
#include <QKeyEvent>
#include <QMenu>
#include <QSplitter>

namespace assay::ui::featuremaps {

LayerView::LayerView(LayerInspection& inspection, Colouring& colouring)
    : m_inspection(inspection),
      m_colouring(colouring),
      m_stage(new Stage(inspection, colouring)),
      m_statistics(new StatisticsPanel(inspection)),
      m_readout(new Readout(inspection, colouring)),
      m_axes(new AxisBar(inspection)),
      m_values(column({m_stage, m_readout})),
      m_tools(row({makeModeButtons(), m_axes, nullptr, actionButton(makeViewMenu(), ButtonStyle::Flat)})),
      m_layout(column({new LayerHeading(inspection)}))
{
    connect(m_stage, &Stage::hovered, m_readout, &Readout::showHovered);
    connect(&inspection, &LayerInspection::planeChanged, this, &LayerView::arrange);
    connect(&inspection, &LayerInspection::layerChanged, this, &LayerView::arrange, Qt::QueuedConnection);
    m_values->setStretch(0, 1);
    QSplitter* side =
        splitter(qs("channels"), Qt::Vertical, {new ChannelGrid(inspection, colouring), m_statistics}, {4, 6});
    side->setMinimumWidth(m_statistics->widthOfTabs());
    QSplitter* body = splitter(qs("values"), Qt::Horizontal, {widgetOf(m_values), side}, {63, 37});

    m_layout->setSpacing(gap::small);
    m_layout->addLayout(m_tools);
    m_layout->addWidget(body, 1);
    setLayout(m_layout);
    setFocusProxy(m_stage);
    addMovingKeys();
    lendKeys(m_stage);
}

void LayerView::resizeEvent(QResizeEvent* /*event*/)
{
    arrange();
}

void LayerView::arrange()
{
    const auto place = [](QWidget* widget, QBoxLayout* layout, int index) {
        if (layout->indexOf(widget) < 0) {
            widget->parentWidget()->layout()->removeWidget(widget);
            layout->insertWidget(index, widget);
        }
    };
    const int buttons =
        m_tools->itemAt(0)->sizeHint().width() + m_tools->itemAt(m_tools->count() - 1)->sizeHint().width();
    if (buttons + m_axes->sizeHint().width() + 2 * m_tools->spacing() <= width()) {
        place(m_axes, m_tools, 1);
    } else {
        m_tools->removeWidget(m_axes);
        place(m_axes, m_layout, 2);
    }
    constexpr double shareOfValues = 0.63;
    place(m_readout, shareOfValues * width() < m_readout->minimumSizeHint().width() ? m_layout : m_values, -1);
}

QWidget* LayerView::makeModeButtons()
{
    using enum compare::DifferenceMode;
    const std::array tips{tr("Candidate minus reference"), tr("The size of the difference"),
                          tr("The size of the difference, in percent of the reference"),
                          tr("Whether each value is within the tolerance")};
    auto* group = new QActionGroup(this);
    for (const compare::DifferenceMode mode : {Signed, Absolute, Relative, PassFail}) {
        QAction* action = addCommand(this, modeName(mode), {}, {}, [this, mode] { m_inspection.setMode(mode); });
        action->setToolTip(tr("%1 (D for the next)").arg(tips.at(std::size_t(mode))));
        addChoice(group, action, mode == m_inspection.mode());
    }
    addCommand(this, tr("Next kind of difference"), {}, "D", [group] { chooseNext(*group); });
    return choiceButtons(*group);
}

QAction* LayerView::makeViewMenu()
{
    auto* menu = new QMenu(this);
    addZoomCommands(menu);
    menu->addSeparator();
    addPaneCommands(menu);
    menu->addSeparator();
    addColourCommands(menu);
    menu->addSeparator();
    menu->addAction(addCommand(this, tr("Save the layer as PNG…"), {}, "Ctrl+Shift+S", [this] { savePicture(); }));
    m_stage->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_stage, &QWidget::customContextMenuRequested, menu,
            [this, menu](QPoint position) { menu->popup(m_stage->mapToGlobal(position)); });

    QAction* action = addCommand(this, tr("View"), "options", {}, {});
    action->setToolTip(tr("Zoom, panes and colours"));
    action->setMenu(menu);
    return action;
}

void LayerView::addZoomCommands(QMenu* menu)
{
    menu->addAction(addLocalCommand(tr("Fit"), "F", [this] { m_stage->fit(); }));
    QAction* zoomIn = addLocalCommand(tr("Zoom in"), {}, [this] { m_stage->zoomBy(2); });
    zoomIn->setShortcuts({Qt::Key_Plus, Qt::Key_Equal});
    menu->addAction(zoomIn);
    menu->addAction(addLocalCommand(tr("Zoom out"), "-", [this] { m_stage->zoomBy(0.5); }));
    menu->addAction(
        addCommand(this, tr("One pixel for each value"), {}, "Ctrl+0", [this] { m_stage->showActualSize(); }));
    menu->addAction(
        addCommand(this, tr("Zoom to the numbers, or back"), {}, "V", [this] { m_stage->toggleCloseUp(); }));
    QAction* enlarge = addCommand(this, tr("Give the layer all the room"), {}, "Z", {});
    enlarge->setCheckable(true);
    connect(enlarge, &QAction::toggled, this, &LayerView::enlarged);
    menu->addAction(enlarge);
}

void LayerView::addPaneCommands(QMenu* menu)
{
    auto* group = new QActionGroup(this);
    addChoice(group, addCommand(this, tr("All three panes"), {}, "0", [this] { m_colouring.setSolo({}); }), true);
    for (const Pane pane : {Pane::Reference, Pane::Candidate, Pane::Difference}) {
        const auto solo = [this, pane] { m_colouring.setSolo(pane); };
        addChoice(group, addCommand(this, tr("%1 alone").arg(paneName(pane)), {}, std::to_string(int(pane) + 1), solo),
                  false);
    }
    menu->addActions(group->actions());
}

void LayerView::addColourCommands(QMenu* menu)
{
    auto* group = new QActionGroup(this);
    for (const compare::ColourMap map : compare::valueColourMaps()) {
        const auto choose = [this, map] { m_colouring.setValueMap(map); };
        addChoice(group, addCommand(this, qs(compare::colourMapName(map)), {}, {}, choose),
                  map == m_colouring.scale(Pane::Reference).map);
    }
    QMenu* maps = menu->addMenu(tr("Colour map"));
    maps->addActions(group->actions());
    maps->addSeparator();
    maps->addAction(addCommand(this, tr("Next colour map"), {}, "C", [group] { chooseNext(*group); }));
    menu->addAction(
        addCommand(this, tr("Fit the colours to what is in view"), {}, "R", [this] { m_stage->fitColours(); }));
    menu->addAction(addCommand(this, tr("Fit the colours to each plane"), {}, "Shift+R", [this] {
        m_colouring.setFixed(Pane::Reference, {});
        m_colouring.setFixed(Pane::Difference, {});
    }));
}

void LayerView::addMovingKeys()
{
    addLocalCommand(tr("Previous layer"), "Up", [this] { emit layerStepped(-1); });
    addLocalCommand(tr("Next layer"), "Down", [this] { emit layerStepped(1); });
    addLocalCommand(tr("Previous channel"), "Left", [this] { stepChannel(-1); });
    addLocalCommand(tr("Next channel"), "Right", [this] { stepChannel(1); });
    addLocalCommand(tr("Pick the value above"), "Shift+Up", [this] { movePick(-1, 0); });
    addLocalCommand(tr("Pick the value below"), "Shift+Down", [this] { movePick(1, 0); });
    addLocalCommand(tr("Pick the value to the left"), "Shift+Left", [this] { movePick(0, -1); });
    addLocalCommand(tr("Pick the value to the right"), "Shift+Right", [this] { movePick(0, 1); });
    addCommand(this, tr("Next of the worst values"), {}, "W", [this] { m_statistics->stepWorst(1); });
    addCommand(this, tr("Previous of the worst values"), {}, "Shift+W", [this] { m_statistics->stepWorst(-1); });
}

QAction* LayerView::addLocalCommand(const QString& text, std::string_view key, std::function<void()> triggered)
{
    QAction* action = addCommand(m_stage, text, {}, key, std::move(triggered));
    action->setShortcutContext(Qt::WidgetShortcut);
    m_localCommands.append(action);
    return action;
}

void LayerView::lendKeys(QWidget* widget)
{
    widget->addActions(m_localCommands);
    widget->installEventFilter(this);
}

void LayerView::savePicture()
{
    if (m_inspection.overview()) {
        ui::savePicture(this, m_stage->toImage(), qs(m_inspection.layer()->name()));
    }
}

void LayerView::stepChannel(int direction)
{
    if (const auto channel = m_inspection.channel()) {
        m_inspection.setChannel(channel->index + direction);
    } else {
        movePick(0, direction);
    }
}

void LayerView::movePick(int down, int right)
{
    if (const auto picked = m_inspection.picked()) {
        m_inspection.pick({picked->row + down, picked->column + right});
        emit m_inspection.pickWanted();
    }
}

bool LayerView::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::FocusOut) {
        m_colouring.setFlipped(false);
    }
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::KeyRelease) {
        return false;
    }
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->key() == Qt::Key_Space && !key->isAutoRepeat()) {
        m_colouring.setFlipped(event->type() == QEvent::KeyPress);
    }
    return key->key() == Qt::Key_Space;
}

} // namespace assay::ui::featuremaps

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/coverage/generator_bar.h"

#include "core/base/limits.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"

#include <QAction>
#include <QCheckBox>
#include <QSpinBox>

namespace assay::ui::coverage {

GeneratorBar::GeneratorBar()
    : m_limit(new QSpinBox),
      m_seed(new QSpinBox),
      m_overlay(new QCheckBox(tr("Overlay as set B"))),
      m_generate(addCommand(this, tr("Generate"), "play", "Ctrl+G", [this] { emit generateRequested(); })),
      m_stop(addCommand(this, tr("Stop"), "stop", "Esc", [this] { emit stopRequested(); }))
{
    const GenerateOptions defaults;
    m_limit->setRange(1, int(limits::generatedOperators));
    m_limit->setSingleStep(1000);
    m_limit->setValue(int(defaults.limit));
    m_limit->setAccessibleName(tr("Operator limit"));
    m_limit->setToolTip(tr("No graph is started once there are this many operators"));
    m_seed->setRange(0, std::numeric_limits<int>::max());
    m_seed->setValue(int(defaults.seed));
    m_seed->setAccessibleName(tr("Seed"));
    m_seed->setToolTip(tr("The same seed gives the same graphs"));
    m_overlay->setToolTip(tr("Compare the graphs with the set that is open, instead of replacing it"));
    m_generate->setToolTip(tr("Generate valid graphs of 32 operators each"));
    m_stop->setToolTip(tr("Stop, and keep the figures so far"));
    setLayout(row({plainLabel(tr("Generate graphs up to")), m_limit, plainLabel(tr("operators, with seed")), m_seed,
                   m_overlay, actionButton(m_generate, ButtonStyle::Primary), actionButton(m_stop), nullptr}));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    setRunning(false);
}

GenerateOptions GeneratorBar::options() const
{
    m_limit->interpretText();
    m_seed->interpretText();
    return {m_limit->value(), m_seed->value()};
}

bool GeneratorBar::overlays() const
{
    return m_overlay->isChecked();
}

void GeneratorBar::setOverlays(bool overlays)
{
    m_overlay->setChecked(overlays);
}

void GeneratorBar::setRunning(bool running)
{
    m_stop->setEnabled(running);
}

} // namespace assay::ui::coverage

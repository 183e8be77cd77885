// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/coverage/model_set.h"

#include <QWidget>

class QCheckBox;
class QSpinBox;

namespace assay::ui::coverage {

/// The generator's settings, with Generate and Stop.
class GeneratorBar : public QWidget {
    Q_OBJECT

public:
    GeneratorBar();

    GenerateOptions options() const;
    /// Whether the graphs are to be the second set.
    bool overlays() const;
    void setOverlays(bool overlays);
    void setRunning(bool running);

signals:
    void generateRequested();
    void stopRequested();

private:
    QSpinBox* m_limit;
    QSpinBox* m_seed;
    QCheckBox* m_overlay;
    QAction* m_generate;
    QAction* m_stop;
};

} // namespace assay::ui::coverage

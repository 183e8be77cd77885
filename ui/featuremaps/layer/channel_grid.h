// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/layer/colouring.h"

#include <QWidget>

class QLabel;
class QListView;

namespace assay::ui::featuremaps {

class ChannelModel;

/// A thumbnail of each channel, worst first. Choosing one shows it.
class ChannelGrid : public QWidget {
    Q_OBJECT

public:
    ChannelGrid(LayerInspection& inspection, const Colouring& colouring);

private:
    void follow();

    LayerInspection& m_inspection;
    ChannelModel* m_model;
    QLabel* m_title;
    QListView* m_view;
};

} // namespace assay::ui::featuremaps

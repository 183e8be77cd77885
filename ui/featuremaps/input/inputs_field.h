// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/runtime/inputs.h"
#include "ui/shell/job.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace assay::ui::featuremaps {

class PathField;

/// Asks what a model is to be run on: what the other side's dump holds, files, or random values. For those it asks
/// for each size that the model leaves open.
class InputsField : public QWidget {
    Q_OBJECT
public:
    explicit InputsField(const runtime::InputChoice& given);

    /// The model is read in the background. `besideDump` says that the other side is a dump.
    void setModel(const QString& path, bool besideDump);
    runtime::InputChoice choice() const;
    bool isComplete() const;

signals:
    void changed();

private:
    enum Origin { OtherSide, FromFiles, Random };

    Origin origin() const;
    void askForSizes(const Result<std::vector<runtime::OpenDimension>>& dimensions);
    void arrange();

    QComboBox* m_origin;
    PathField* m_files;
    QSpinBox* m_seed;
    QFormLayout* m_sizeForm;
    QWidget* m_random;
    QLabel* m_remark;
    QString m_model;
    /// As in InputChoice. They outlast a change of the model.
    std::vector<std::string> m_knownSizes;
    /// By the name of an open dimension. A box at 0 is not filled in.
    std::vector<std::pair<std::string, QSpinBox*>> m_sizes;
    Job m_reading{Pool::Interactive};
};

} // namespace assay::ui::featuremaps

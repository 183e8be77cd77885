// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/input/files.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;

namespace assay::ui::featuremaps {

/// Asks for the element type and the shape of a file that says neither, and checks them against its size.
class RawDialog : public QDialog {
    Q_OBJECT
public:
    RawDialog(const QString& path, std::uint64_t bytes, const tensors::OpenOptions& suggested, QWidget* parent);

    tensors::OpenOptions options() const;

private:
    tensors::ElementType type() const;
    /// The shape that the file would have.
    Result<tensors::Shape> fit() const;
    void check();

    std::uint64_t m_bytes;
    QComboBox* m_type;
    QLineEdit* m_shape;
    QLabel* m_outcome;
    QPushButton* m_ahead;
};

} // namespace assay::ui::featuremaps

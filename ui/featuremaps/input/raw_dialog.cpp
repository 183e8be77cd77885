// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/input/raw_dialog.h"

#include "core/base/text.h"
#include "ui/featuremaps/input/files_dialog.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace assay::ui::featuremaps {

RawDialog::RawDialog(const QString& path, std::uint64_t bytes, const tensors::OpenOptions& suggested, QWidget* parent)
    : QDialog(parent),
      m_bytes(bytes),
      m_type(choiceBox(tr("Type"), tr("The type of each value, in little-endian byte order"))),
      m_shape(new QLineEdit),
      m_outcome(paragraphLabel({}, TextStyle::Muted))
{
    setWindowTitle(tr("Raw values"));
    for (const tensors::ElementType each : tensors::elementTypes()) {
        m_type->addItem(qs(tensors::typeName(each)));
    }
    m_type->setCurrentText(qs(tensors::typeName(suggested.type.value_or(tensors::ElementType::Float32))));
    m_shape->setAccessibleName(tr("Shape"));
    m_shape->setPlaceholderText(tr("Optional, such as 1, 64, -1, 56"));
    m_shape->setToolTip(tr("One length may be -1, for whatever is left. Without a shape, the values are flat."));
    m_shape->setText(suggested.shape ? shapeText(*suggested.shape) : QString());
    m_outcome->setMinimumHeight(2 * fontMetrics().lineSpacing());

    auto* form = new QFormLayout;
    form->addRow(paragraphLabel(tr("%1 is in no format that Assay knows. If it holds nothing but values, as NumPy's "
                                   "tofile() writes them, say what they are.")
                                    .arg(nameOf(toPath(path)))));
    form->addRow(tr("Type"), m_type);
    form->addRow(tr("Shape"), m_shape);
    form->addRow(m_outcome);
    m_ahead = finishDialog(*this, form, tr("Read as raw values"));
    setMinimumWidth(460);

    connect(m_type, &QComboBox::currentIndexChanged, this, &RawDialog::check);
    connect(m_shape, &QLineEdit::textChanged, this, &RawDialog::check);
    check();
}

tensors::ElementType RawDialog::type() const
{
    return tensors::elementTypes()[m_type->currentIndex()];
}

tensors::OpenOptions RawDialog::options() const
{
    const auto shape = tensors::parseShape(m_shape->text().toStdString());
    return {type(), shape && !m_shape->text().trimmed().isEmpty() ? std::optional(*shape) : std::nullopt};
}

Result<tensors::Shape> RawDialog::fit() const
{
    const std::size_t size = tensors::sizeOf(type());
    if (m_bytes % size != 0) {
        return fail("{} are no whole number of {} values.", counted(m_bytes, "byte"), tensors::typeName(type()));
    }
    const QString text = m_shape->text().trimmed();
    return tensors::parseShape(text.isEmpty() ? "-1" : text.toStdString()).and_then([&](tensors::Shape shape) {
        return tensors::fitShape(std::move(shape), m_bytes / size);
    });
}

void RawDialog::check()
{
    const Result<tensors::Shape> shape = fit();
    m_ahead->setEnabled(shape.has_value());
    m_outcome->setText(shape ? tr("%1 give the shape %2.").arg(qs(counted(m_bytes, "byte")), shapeText(*shape))
                             : qs(shape.error().message()));
}

} // namespace assay::ui::featuremaps

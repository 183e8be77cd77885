// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/overview/slice_bar.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QAction>
#include <QLineEdit>

namespace assay::ui::featuremaps {

SliceBar::SliceBar(Document& document)
    : m_document(document),
      m_edit(new QLineEdit),
      m_hint(new ElidedLabel(TextStyle::Muted)),
      m_command(addCommand(this, tr("Judge only a slice…"), {}, "Ctrl+L", [this] {
          show();
          m_edit->setFocus();
          m_edit->selectAll();
      }))
{
    m_command->setToolTip(tr("Leave out padding, or any other part of each layer"));
    m_edit->setAccessibleName(tr("Slice"));
    m_edit->setPlaceholderText(qs("token=:12"));
    m_edit->setToolTip(tr("Only this part of each layer is judged. Enter applies it."));
    m_edit->setFixedWidth(fontMetrics().horizontalAdvance(u'0') * 26);
    m_hint->setObjectName("sliceHint");
    QPushButton* all = button(
        tr("Judge all"), tr("Judge the whole of each layer again"),
        [this] {
            m_edit->clear();
            apply();
        },
        ButtonStyle::Flat);
    setLayout(row({plainLabel(tr("Slice"), TextStyle::Muted), m_edit, all, m_hint}));
    connect(m_edit, &QLineEdit::returnPressed, this, &SliceBar::apply);
    connect(&document, &Document::settingsChanged, this, [this] {
        m_edit->setText(m_document.settings().sliceText);
        m_hint->setText(tr("By name, as in token=:12 or feature=4:, or as in NumPy: 0, :12"));
        setVisible(!m_edit->text().isEmpty());
    });
}

void SliceBar::apply()
{
    const QString text = m_edit->text().trimmed();
    auto slices = text.isEmpty() ? std::vector<compare::AxisSlice>() : compare::parseSlices(text.toStdString());
    if (!slices) {
        return m_hint->setText(qs(slices.error().message()));
    }
    if (text == m_document.settings().sliceText) {
        return setVisible(!text.isEmpty());
    }
    m_document.change([&](Settings& settings) {
        settings.sliceText = text;
        settings.options.slices = std::move(*slices);
    });
}

} // namespace assay::ui::featuremaps

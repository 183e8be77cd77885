// SPDX-License-Identifier: GPL-3.0-only
#include "ui/thresholds/table_chooser.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace assay::ui::thresholds {
namespace {

/// A control under its caption.
QWidget* captioned(const QString& caption, const QString& toolTip, QWidget* control)
{
    control->setAccessibleName(caption);
    control->setToolTip(toolTip);
    QVBoxLayout* layout = column({plainLabel(caption, TextStyle::Muted), control});
    layout->setSpacing(2);
    return widgetOf(layout);
}

} // namespace

TableChooser::TableChooser()
    : m_table(new QComboBox),
      m_version(new QLineEdit),
      m_key(new QComboBox),
      m_scale(new QComboBox),
      m_requireAll(new QCheckBox(tr("Fail if any is missing")))
{
    m_table->setPlaceholderText(tr("Choose a table"));
    m_table->setMaxVisibleItems(24);
    m_version->setFixedWidth(140);
    for (QComboBox* box : {m_table, m_key}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(12);
    }
    m_scale->addItem(tr("As written"), 1.0);
    m_scale->addItem(tr("× 0.001 (ms to s)"), 0.001);
    m_scale->addItem(tr("× 0.01 (% to fraction)"), 0.01);
    m_scale->addItem(tr("× 1000 (s to ms)"), 1000.0);
    m_requireAll->setToolTip(tr("Otherwise a limit without a measurement is only reported"));

    QHBoxLayout* layout = row();
    layout->setSpacing(gap::medium);
    layout->addWidget(captioned(tr("Table"), tr("The limits to check against"), m_table), 5);
    layout->addWidget(captioned(tr("Framework version"), tr("The version that was measured"), m_version));
    layout->addWidget(captioned(tr("Keys"), tr("Check one limit, or all"), m_key), 2);
    layout->addWidget(captioned(tr("Scale"), tr("Multiplies the file's numbers that have no unit"), m_scale));
    layout->addWidget(m_requireAll, 0, Qt::AlignBottom);
    m_requireAll->setMinimumHeight(m_version->sizeHint().height() + 4);
    setLayout(layout);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    connect(m_table, &QComboBox::activated, this, &TableChooser::tableChanged);
    connect(m_version, &QLineEdit::textEdited, this, &TableChooser::optionsChanged);
    connect(m_key, &QComboBox::activated, this, &TableChooser::optionsChanged);
    connect(m_scale, &QComboBox::activated, this, &TableChooser::optionsChanged);
    connect(m_requireAll, &QCheckBox::clicked, this, &TableChooser::optionsChanged);
}

void TableChooser::setTables(std::vector<Table> tables, const QString& name)
{
    m_tables = std::move(tables);
    m_table->clear();
    for (const auto& table : m_tables) {
        m_table->addItem(qs(table.name));
        m_table->setItemData(m_table->count() - 1, plainToolTip(qs(table.rules())), Qt::ToolTipRole);
    }
    m_table->setCurrentIndex(m_table->findText(name));
}

void TableChooser::setVersion(const QString& version)
{
    m_version->setText(version);
}

void TableChooser::offerKeys(const Range* range)
{
    m_version->setPlaceholderText(table() == nullptr || table()->needsVersion() ? tr("such as 2.4.1")
                                                                                : tr("not needed"));
    const bool several = range != nullptr && range->entries.size() > 1;
    m_key->setEnabled(several);
    // The choice outlasts the half-typed versions that have no range.
    if (range == nullptr && m_key->count() > 0) {
        return;
    }
    const QString chosen = m_key->currentData().toString();
    m_key->clear();
    m_key->addItem(tr("All"));
    for (std::size_t i = 0; several && i < range->entries.size(); ++i) {
        const QString key = qs(keyText(range->entries[i].key));
        m_key->addItem(key, key);
    }
    m_key->setCurrentIndex(std::max(0, m_key->findData(chosen)));
}

void TableChooser::resetOptions()
{
    m_key->setCurrentIndex(0);
    m_scale->setCurrentIndex(0);
}

bool TableChooser::focusUnanswered()
{
    const bool lacksVersion = table() != nullptr && table()->needsVersion() && version().isEmpty();
    if (table() == nullptr) {
        m_table->setFocus();
    } else if (lacksVersion) {
        m_version->setFocus();
    }
    return table() == nullptr || lacksVersion;
}

const Table* TableChooser::table() const
{
    return m_table->currentIndex() < 0 ? nullptr : &m_tables.at(m_table->currentIndex());
}

QString TableChooser::tableName() const
{
    return m_table->currentText();
}

QString TableChooser::version() const
{
    return m_version->text().trimmed();
}

JudgeOptions TableChooser::options() const
{
    return {m_key->currentData().toString().toStdString(), m_scale->currentData().toDouble(),
            m_requireAll->isChecked()};
}

} // namespace assay::ui::thresholds

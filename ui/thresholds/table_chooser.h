// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/thresholds/core_names.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace assay::ui::thresholds {

/// The controls that choose a table, a framework version and how to judge.
class TableChooser : public QWidget {
    Q_OBJECT

public:
    TableChooser();

    /// Chooses the table called `name`, or none. It emits nothing.
    void setTables(std::vector<Table> tables, const QString& name);
    void setVersion(const QString& version);
    /// Offers the keys of a range, which may be null. It emits nothing.
    void offerKeys(const Range* range);
    /// Goes back to all keys and no scaling. It emits nothing.
    void resetOptions();
    /// Puts the focus on what has yet to be filled in. False if nothing has.
    bool focusUnanswered();

    /// Null if none is chosen.
    const Table* table() const;
    QString tableName() const;
    QString version() const;
    JudgeOptions options() const;

signals:
    void tableChanged();
    void optionsChanged();

private:
    std::vector<Table> m_tables;
    QComboBox* m_table;
    QLineEdit* m_version;
    QComboBox* m_key;
    QComboBox* m_scale;
    QCheckBox* m_requireAll;
};

} // namespace assay::ui::thresholds

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QLineEdit>

namespace assay::ui::featuremaps {

/// A path that can be typed, dropped or browsed for, as one line of a form.
class PathField : public QWidget {
    Q_OBJECT
public:
    enum class Takes { File, FileOrFolder, FilesOrFolder };

    PathField(const QString& name, const QString& hint, Takes takes, const QString& filter = {});

    /// With "~" spelt out.
    QStringList paths() const;
    QString path() const { return paths().value(0); }
    void setPaths(const QStringList& paths);

signals:
    void changed();
    /// The user has finished typing, or has chosen otherwise.
    void settled();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLineEdit* m_edit;
    bool m_several;
};

} // namespace assay::ui::featuremaps

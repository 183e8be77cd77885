// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QTextEdit>

#include <vector>

namespace assay::ui::submission {

/// A few styled paragraphs of plain text that wrap, and can be selected and read with the keyboard. It asks for the
/// height of its text.
class TextCard : public QTextEdit {
    Q_OBJECT

public:
    enum class Style { Heading, Body, Muted, Field, Caution, Code, Added, Removed };

    struct Line {
        Style style;
        QString text;
        QString label; ///< For a Field or a Caution: the word in front.

        bool operator==(const Line&) const = default;
    };

    explicit TextCard(const QString& name);

    /// Leaves out lines without text.
    void setLines(std::vector<Line> lines);

    QSize sizeHint() const override;

private:
    void write();

    std::vector<Line> m_lines;
};

} // namespace assay::ui::submission

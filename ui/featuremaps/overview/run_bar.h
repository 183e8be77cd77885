// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/document.h"

#include <QWidget>

namespace assay::ui::featuremaps {

/// Picks the runner and iteration of each side. Hidden unless a dump holds several.
class RunBar : public QWidget {
    Q_OBJECT
public:
    explicit RunBar(Document& document);

private:
    using WholeDump = const tensors::DumpPtr& (Study::*)() const;

    QWidget* makeSide(const QString& name, WholeDump dump, std::string Settings::* run);

    Document& m_document;
};

} // namespace assay::ui::featuremaps

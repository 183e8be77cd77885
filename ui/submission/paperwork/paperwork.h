// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/paperwork/form.h"
#include "ui/submission/wording.h"

#include <QObject>

namespace assay::ui::submission {

class SubmissionWorkspace;

/// Opens the form that a finding or a row asks for, and checks again once it is saved.
class Paperwork : public QObject {
    Q_OBJECT

public:
    explicit Paperwork(SubmissionWorkspace& workspace);

private:
    void showForm(const FormPlace& place);

    SubmissionWorkspace& m_workspace;
};

} // namespace assay::ui::submission

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/snapshot.h"
#include "ui/widgets/banner.h"

namespace assay::ui::submission {

/// The banners that follow from a snapshot: an unknown round, a published repository, thresholds, undo data.
class Notices : public QWidget {
    Q_OBJECT

public:
    Notices();

    /// Null for none. A banner that the user has dismissed stays away until restore().
    void setSnapshot(const SnapshotPtr& snapshot);
    void restore() { m_dismissed.clear(); }

signals:
    void checkRequested(const assay::ui::submission::Request& request);
    void optionsRequested();
    void discardRequested();

private:
    void add(Status status, const QString& text, std::vector<Banner::Offer> offers = {});
    void askForRound(const Request& request);
    void offerPublishedOption(Request request);
    void tellOfUndo(const UndoInfo& undo);

    std::vector<Banner*> m_banners;
    std::set<QString> m_dismissed;
};

} // namespace assay::ui::submission

// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/examine.h"
#include "core/compare/slice.h"
#include "core/compare/statistics.h"
#include "ui/featuremaps/study.h"
#include "ui/shell/job.h"

#include <array>

namespace assay::ui::featuremaps {

/// One value of a plane.
struct Place {
    std::int64_t row = 0;
    std::int64_t column = 0;

    bool operator==(const Place&) const = default;
};

/// The cell of a slice that covers a place, or null.
const compare::Cell* cellAt(const compare::Slice& slice, Place place);

/// The look at the selected layer: which plane, which value is picked, and the values read for that. It holds a bounded
/// number of cells however large the layer, and reads them in the background.
class LayerInspection : public QObject {
    Q_OBJECT

public:
    static constexpr int patchRadius = 3;

    /// Keeps the plane and the pick while the layer's name and shape stay the same, unless a channel is given.
    void show(StudyPtr study, std::optional<std::size_t> layer, std::optional<std::int64_t> channel);

    /// With many inputs, the one whose values show in every layer. Unset, each layer shows its worst.
    std::optional<std::size_t> input() const { return m_input; }
    void setInput(std::optional<std::size_t> input);
    /// Whether what the model computes from the candidate's inputs stands in for the reference, where it can.
    bool showsOwnError() const { return m_wantsOwnError && offersOwnError(); }
    bool offersOwnError() const;
    void setOwnError(bool wanted);
    /// For other dumps. Call show() next.
    void forgetChoices(bool ownError);

    /// Null without a selection.
    const compare::LayerResult* layer() const { return m_layer; }
    const StudyPtr& study() const { return m_study; }
    /// Whether the layer has a partner. Otherwise pair() holds the reference twice.
    bool compared() const { return m_shown.status == compare::Status::Compared; }
    /// The tensors in view and their figures: those of the input, or of the own error.
    const compare::PairResult& shown() const { return m_shown; }
    /// Unset until the layer is open.
    const std::optional<compare::LayerPair>& pair() const { return m_pair; }
    /// The same without the pairs that are left out, for statistics.
    compare::LayerPair judgedPair() const;
    /// Why there is nothing to show. Empty while values are on their way.
    const QString& problem() const { return m_problem; }

    const tensors::Shape& shape() const { return m_shape; }
    compare::AxisRole roleOf(int axis) const;
    /// "Token", or "Axis 2" for one of which nothing is known.
    QString axisName(int axis) const;
    /// What the error looks like and where it lies. Empty until examined(), and for an input other than the worst.
    const compare::Examination& examination() const { return m_examination; }
    /// The indices along an axis that are wrong, if only some are.
    std::span<const compare::IndexRange> wrongAlong(std::optional<int> axis) const;
    const compare::Plane& plane() const { return m_plane; }
    std::int64_t rows() const { return m_plane.rows(m_shape); }
    std::int64_t columns() const { return m_plane.columns(m_shape); }
    /// If it is the axis of the other direction, the two change places.
    void setRowAxis(std::optional<int> axis);
    void setColumnAxis(int axis);
    void setPosition(int axis, std::int64_t index);

    /// The axis across the plane that the channel grid and Left and Right go along, and the place on it.
    std::optional<compare::Channel> channel() const;
    void setChannel(std::int64_t index);
    /// As setChannel(), unless the user has chosen one.
    void suggestChannel(std::int64_t index);
    /// Moves along the other axes across the plane, such as the batch, to a value, unless the user has moved.
    void suggestPlane(std::uint64_t index);

    compare::DifferenceMode mode() const { return m_mode; }
    void setMode(compare::DifferenceMode mode);
    compare::Tolerance tolerance() const;
    double differenceOf(const compare::Sample& sample) const;

    /// The whole plane, folded if it is large, and a finer part of it for a view that has zoomed in.
    const std::optional<compare::Slice>& overview() const { return m_overview; }
    const std::optional<compare::Slice>& detail() const { return m_detail; }
    const compare::ErrorProfiles& profiles(bool ofDetail) const { return m_profiles[ofDetail]; }
    void readDetail(compare::Extent rows, compare::Extent columns);
    /// The finest cell that has been read there, or null.
    const compare::Cell* finestCell(Place place) const;

    /// Until the user picks a value, it is the worst of the plane.
    std::optional<Place> picked() const { return m_picked; }
    void pick(Place place);
    /// Turns to the plane that holds a value, picks it and asks views to bring it into sight.
    void goTo(std::uint64_t index);
    /// Goes to the worst value of one token, as soon as that is found.
    void goToToken(std::int64_t token);
    Place placeOf(std::uint64_t index) const;
    /// The values around the picked one, never folded.
    const std::optional<compare::Slice>& patch() const { return m_patch; }

signals:
    /// Another layer is selected, or it has been opened.
    void layerChanged();
    void inputChanged();
    void examined();
    void planeChanged();
    void modeChanged();
    /// The overview or the detail has come or gone.
    void valuesChanged();
    void pickChanged();
    void pickWanted();

private:
    compare::PairResult tensorsToShow() const;
    void display(std::optional<std::int64_t> channel);
    void examine();
    void findToken();
    void open();
    void read();
    void readPatch();
    void pickWorst();
    compare::Plane planeThrough(std::uint64_t index) const;
    void turnTo(compare::Plane plane);
    void giveUp(const QString& problem);
    compare::SliceRequest request(compare::Extent rows, compare::Extent columns) const;

    StudyPtr m_study;
    const compare::LayerResult* m_layer = nullptr;
    std::optional<std::size_t> m_input;
    bool m_wantsOwnError = false;
    compare::PairResult m_shown;
    compare::Examination m_examination;
    /// That of the layer whose plane is set.
    std::string m_name;
    std::optional<std::int64_t> m_wantedToken;
    std::optional<compare::LayerPair> m_pair;
    QString m_problem;
    tensors::Shape m_shape;
    compare::Plane m_plane;
    compare::DifferenceMode m_mode = compare::DifferenceMode::Signed;
    bool m_channelChosen = false;
    bool m_planeChosen = false;
    bool m_pickChosen = false;
    std::optional<Place> m_picked;
    std::optional<compare::Slice> m_overview;
    std::optional<compare::Slice> m_detail;
    std::array<compare::ErrorProfiles, 2> m_profiles;
    std::optional<compare::Slice> m_patch;
    std::optional<compare::SliceRequest> m_detailRequest;
    Job m_reading{Pool::Interactive};
    Job m_readingDetail{Pool::Interactive};
    Job m_readingPatch{Pool::Interactive};
    Job m_examining{Pool::Bulk};
    Job m_findingToken{Pool::Interactive};
};

} // namespace assay::ui::featuremaps

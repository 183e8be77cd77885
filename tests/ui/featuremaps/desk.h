// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "tests/support/scratch.h"
#include "tests/ui/support/drive.h"
#include "ui/featuremaps/featuremaps_workspace.h"
#include "ui/widgets/chart.h"

#include <QComboBox>
#include <QTableView>

namespace assay::test {

using Layers = std::vector<tensors::Layer>;

/// A float32 layer whose values `valueAt` gives, by their number in C order.
tensors::Layer layerOf(const std::string& name, const tensors::Shape& shape, const std::function<float(int)>& valueAt);
/// Values between 1 and 2 without any pattern that a transposition would keep.
float scattered(int index);
/// The layers "in", "conv", "relu", "out", each [1, 4, 6, 8]. `change(layer, index, value)` alters their values.
Layers smallNetwork(const std::function<float(int, int, float)>& change = {});

/// The workspace in a window, and a folder for its files.
struct Desk {
    Desk();

    fs::path write(const std::string& name, const Layers& layers) const;
    /// Writes reference.npz and candidate.npz, and opens them.
    void compare(const Layers& reference, const Layers& candidate);
    void open(const std::vector<fs::path>& paths);
    void open(const ui::featuremaps::Opened& opened);

    std::string label(std::string_view name) const;
    std::string diagnosis() const;
    std::string banner() const;
    QTableView& table(std::string_view name = "Layers") const;
    /// The text in a table's row, below a title.
    std::string cell(std::string_view row, std::string_view title, std::string_view name = "Layers") const;
    /// The first cell of each row.
    Strings rows(std::string_view name = "Layers") const;
    ui::Chart& plot() const;
    /// The x of each mark of one kind in the plot.
    std::vector<double> marks(std::string_view kind) const;
    /// Chooses an item of a combo box with the arrow keys.
    void select(std::string_view box, std::string_view item);
    /// Types into a field and presses Enter.
    void enter(std::string_view field, std::string_view text);

    Scratch folder;
    ui::featuremaps::FeatureMapsWorkspace* workspace;
    TestWindow window;
};

} // namespace assay::test

// SPDX-License-Identifier: GPL-3.0-only
#include "tests/ui/featuremaps/desk.h"

#include "core/tensors/npz_writer.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/strings.h"

#include <QAbstractItemModelTester>

namespace assay::test {

using ui::qs;

tensors::Layer layerOf(const std::string& name, const tensors::Shape& shape, const std::function<float(int)>& valueAt)
{
    std::vector<float> values(tensors::elementCount(shape));
    for (int index = 0; index < std::ssize(values); ++index) {
        values[index] = valueAt(index);
    }
    return tensors::makeLayer(name, shape, values);
}

float scattered(int index)
{
    return 1 + float((std::int64_t(index) * index * 7919 + index * std::int64_t(104'729)) % 10'007) / 10'007;
}

Layers smallNetwork(const std::function<float(int, int, float)>& change)
{
    Layers layers;
    for (const char* name : {"in", "conv", "relu", "out"}) {
        const int layer = int(layers.size());
        layers.push_back(layerOf(name, {1, 4, 6, 8}, [&](int index) {
            const float value = scattered(1000 * layer + index);
            return change ? change(layer, index, value) : value;
        }));
    }
    return layers;
}

Desk::Desk() : workspace(new ui::featuremaps::FeatureMapsWorkspace), window(workspace)
{
    for (const QTableView* view : workspace->findChildren<QTableView*>()) {
        new QAbstractItemModelTester(view->model(), view->model());
    }
}

fs::path Desk::write(const std::string& name, const Layers& layers) const
{
    Progress progress;
    orThrow(tensors::writeNpz(folder / name, layers, progress));
    return folder / name;
}

void Desk::compare(const Layers& reference, const Layers& candidate)
{
    open({write("reference.npz", reference), write("candidate.npz", candidate)});
}

void Desk::open(const std::vector<fs::path>& paths)
{
    QStringList texts;
    for (const fs::path& path : paths) {
        texts.append(ui::fromPath(path));
    }
    workspace->open(texts);
    settle();
}

void Desk::open(const ui::featuremaps::Opened& opened)
{
    workspace->openSource({.open = [opened](Progress&) { return opened; }});
    settle();
}

std::string Desk::label(std::string_view name) const
{
    return find<QLabel>(window, name).text().toStdString();
}

std::string Desk::diagnosis() const
{
    return find<QAbstractButton>(window, "diagnosis").accessibleName().toStdString();
}

std::string Desk::banner() const
{
    return workspace->banner().text().toStdString();
}

QTableView& Desk::table(std::string_view name) const
{
    return find<QTableView>(window, name);
}

std::string Desk::cell(std::string_view row, std::string_view title, std::string_view name) const
{
    const QAbstractItemModel& model = *table(name).model();
    const Strings names = rows(name);
    for (int column = 0; column < model.columnCount(); ++column) {
        if (model.headerData(column, Qt::Horizontal) == qs(title)) {
            return model.index(int(std::ranges::find(names, row) - names.begin()), column)
                .data()
                .toString()
                .toStdString();
        }
    }
    return "no such column";
}

Strings Desk::rows(std::string_view name) const
{
    const QAbstractItemModel& model = *table(name).model();
    Strings names(model.rowCount());
    for (int row = 0; row < model.rowCount(); ++row) {
        names[row] = model.index(row, 0).data().toString().toStdString();
    }
    return names;
}

ui::Chart& Desk::plot() const
{
    return find<ui::Chart>(window, "Plot of the layers");
}

std::vector<double> Desk::marks(std::string_view kind) const
{
    std::vector<double> places;
    for (const ui::ChartMarkers& markers : plot().data().markers) {
        for (const auto& mark : markers.marks) {
            if (markers.name == qs(kind)) {
                places.push_back(mark.x);
            }
        }
    }
    return places;
}

void Desk::select(std::string_view box, std::string_view item)
{
    auto& choices = find<QComboBox>(window, box);
    choices.setFocus();
    for (int tries = 0; tries < 20 && choices.currentText() != qs(item); ++tries) {
        QVERIFY2(choices.findText(qs(item)) >= 0, modelText(*choices.model()).c_str());
        QTest::keyClick(&choices, choices.findText(qs(item)) < choices.currentIndex() ? Qt::Key_Up : Qt::Key_Down);
        settle();
    }
    QCOMPARE(choices.currentText(), qs(item));
}

void Desk::enter(std::string_view field, std::string_view text)
{
    type(find<QWidget>(window, field), text);
    press(window, "Return");
}

} // namespace assay::test

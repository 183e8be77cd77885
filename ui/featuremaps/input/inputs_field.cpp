// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/input/inputs_field.h"

#include "core/base/text.h"
#include "core/graph/model.h"
#include "ui/featuremaps/input/path_field.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QComboBox>
#include <QFormLayout>
#include <QSpinBox>

namespace assay::ui::featuremaps {

InputsField::InputsField(const runtime::InputChoice& given)
    : m_origin(choiceBox(tr("Run on"), tr("Where the model's inputs come from"))),
      m_files(new PathField(tr("Inputs"), tr("Dumps in any format that have the model's inputs by name"),
                            PathField::Takes::FilesOrFolder)),
      m_seed(new QSpinBox),
      m_sizeForm(new QFormLayout),
      m_random(widgetOf(m_sizeForm)),
      m_remark(paragraphLabel({}, TextStyle::Muted)),
      m_knownSizes(given.sizes)
{
    m_origin->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_origin->addItem(tr("The inputs in the other side's dump"), OtherSide);
    m_origin->addItem(tr("Inputs from files"), FromFiles);
    m_origin->addItem(tr("Random inputs"), Random);
    m_origin->setCurrentIndex(given.seed ? Random : given.files.empty() ? OtherSide : FromFiles);
    QStringList files;
    std::ranges::transform(given.files, std::back_inserter(files), fromPath);
    m_files->setPaths(files);
    m_seed->setAccessibleName(tr("Seed"));
    m_seed->setToolTip(tr("The same seed gives the same values"));
    m_seed->setMaximum(INT_MAX);
    m_seed->setValue(int(given.seed.value_or(1)));
    m_sizeForm->setContentsMargins({});
    m_sizeForm->setFieldGrowthPolicy(QFormLayout::FieldsStayAtSizeHint);
    m_sizeForm->addRow(tr("Seed"), m_seed);
    setLayout(column({widgetOf(row({m_origin, nullptr})), m_files, m_random, m_remark}));
    setFocusProxy(m_origin);
    m_remark->setMinimumWidth(m_files->minimumSizeHint().width());
    connect(m_origin, &QComboBox::currentIndexChanged, this, &InputsField::arrange);
    connect(m_files, &PathField::changed, this, &InputsField::changed);
    arrange();
}

InputsField::Origin InputsField::origin() const
{
    return Origin(m_origin->currentData().toInt());
}

void InputsField::setModel(const QString& path, bool besideDump)
{
    if (const bool offered = m_origin->findData(OtherSide) >= 0; besideDump && !offered) {
        const bool untouched = origin() == FromFiles && m_files->paths().isEmpty();
        m_origin->insertItem(0, tr("The inputs in the other side's dump"), OtherSide);
        m_origin->setCurrentIndex(untouched ? 0 : m_origin->currentIndex());
    } else if (!besideDump && offered) {
        m_origin->removeItem(0);
    }
    if (std::exchange(m_model, path) != path) {
        m_reading.start(
            [file = toPath(path)](Progress&) { return runtime::openDimensions(*orThrow(graph::Model::read(file))); },
            [this](const auto& dimensions) { askForSizes(dimensions); });
    }
}

void InputsField::askForSizes(const Result<std::vector<runtime::OpenDimension>>& dimensions)
{
    for (const auto& [name, box] : std::exchange(m_sizes, {})) {
        m_knownSizes.push_back(fmt::format("{}={}", name, box->value()));
        m_sizeForm->removeRow(1);
    }
    m_remark->setText(dimensions
                          ? tr("Random values show a wrong operator, but not what quantisation does to real data.")
                          : qs(dimensions.error().message()));
    for (const runtime::OpenDimension& dimension : dimensions.value_or(std::vector<runtime::OpenDimension>())) {
        auto* box = new QSpinBox;
        box->setAccessibleName(qs(dimension.name));
        box->setMaximum(INT_MAX);
        box->setSpecialValueText(qs("?"));
        box->setValue(dimension.isBatch ? 1 : 0);
        for (const std::string& known : m_knownSizes) {
            if (known.starts_with(dimension.name + '=')) {
                box->setValue(int(parseInteger(known.substr(dimension.name.size() + 1)).value_or(0)));
            }
        }
        m_sizeForm->addRow(
            plainLabel(qs(dimension.name)),
            widgetOf(row({box, plainLabel(tr("the length of %1").arg(qs(dimension.place)), TextStyle::Muted)})));
        setTabOrder(m_sizes.empty() ? m_seed : m_sizes.back().second, box);
        m_sizes.emplace_back(dimension.name, box);
        connect(box, &QSpinBox::valueChanged, this, &InputsField::changed);
    }
    arrange();
}

void InputsField::arrange()
{
    m_files->setVisible(origin() == FromFiles);
    m_random->setVisible(origin() == Random);
    m_remark->setVisible(origin() == Random);
    emit changed();
}

runtime::InputChoice InputsField::choice() const
{
    runtime::InputChoice chosen;
    if (origin() == FromFiles) {
        std::ranges::transform(m_files->paths(), std::back_inserter(chosen.files), toPath);
    } else if (origin() == Random) {
        chosen.seed = m_seed->value();
        for (const auto& [name, box] : m_sizes) {
            chosen.sizes.push_back(fmt::format("{}={}", name, box->value()));
        }
    }
    return chosen;
}

bool InputsField::isComplete() const
{
    if (origin() == Random) {
        return !m_reading.running() &&
               std::ranges::all_of(m_sizes, [](const auto& size) { return size.second->value() > 0; });
    }
    return origin() == OtherSide || !m_files->paths().isEmpty();
}

} // namespace assay::ui::featuremaps

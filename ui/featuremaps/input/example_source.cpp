// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/input/example_source.h"

#include "core/example/example_dumps.h"
#include "core/runtime/runtime.h"
#include "ui/featuremaps/input/files.h"
#include "ui/widgets/strings.h"

#include <QObject>

#include <mutex>

namespace assay::ui::featuremaps {

Source exampleSource(const fs::path& folder)
{
    const auto file = [&](const char* name) { return fromPath(folder / name); };
    const DumpFile reference{file("reference.npz")};
    const Source int8 = sourceOf({{reference, {file("device.npz")}}, file("float.onnx"), file("int8.onnx")}, {});
    const Source float16 = sourceOf({{reference, {file("candidate.npz")}}}, {});
    const auto open = [=, library = toPath(chosenRuntime()),
                       written = std::make_shared<std::once_flag>()](Progress& progress) {
        progress.begin("Running the example's network");
        std::call_once(*written, [&] { orThrow(example::writeDumps(folder)); });
        const bool canRun = runtime::Runtime({library}).version(progress).has_value();
        Opened opened = orThrow((canRun ? int8 : float16).open(progress));
        opened.title = canRun ? QObject::tr("Example: float32 against an int8 device")
                              : QObject::tr("Example: float32 against float16");
        opened.detail = QObject::tr("A made-up network with one planted fault");
        return opened;
    };
    return {.name = QObject::tr("the example"), .open = open, .spared = int8.spared};
}

} // namespace assay::ui::featuremaps

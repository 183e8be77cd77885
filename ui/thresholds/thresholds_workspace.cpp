// SPDX-License-Identifier: GPL-3.0-only
#include "ui/thresholds/thresholds_workspace.h"

#include "core/base/resource.h"
#include "core/base/text.h"
#include "core/thresholds/report.h"
#include "core/thresholds/table_file.h"
#include "ui/shell/headline.h"
#include "ui/shell/start_page.h"
#include "ui/thresholds/outcome_panes.h"
#include "ui/thresholds/table_chooser.h"
#include "ui/thresholds/table_notes.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/strings.h"

#include <QAction>
#include <QSettings>
#include <nlohmann/json.hpp>

namespace assay::ui::thresholds {
namespace {

constexpr const char* tableSetting = "thresholds/table";
constexpr const char* versionSetting = "thresholds/version";

WorkspaceInfo thresholdsInfo()
{
    return {qs("thresholds"),
            QObject::tr("Thresholds"),
            QObject::tr("Does my benchmark keep the limits for its framework version?"),
            QObject::tr("Open measurements…"),
            QObject::tr("Drop a benchmark log or a file of measurements here"),
            QObject::tr("A log, CSV or JSON, and any JSON files with tables of your own")};
}

std::vector<Headline::Figure> verdictFigures(const Verdict& verdict)
{
    if (verdict.measured() == 0) {
        return {{Status::Warning, QObject::tr("No measurement found")}};
    }
    std::vector<Headline::Figure> figures{verdict.passed() ? Headline::Figure{Status::Good, QObject::tr("Passes")}
                                                           : Headline::Figure{Status::Error, QObject::tr("Fails")}};
    if (verdict.failures() > 0) {
        const QString allowed = QObject::tr(" (up to %1 allowed)").arg(verdict.toleratedFailures);
        figures.push_back({verdict.failures() > verdict.toleratedFailures ? Status::Error : Status::Warning,
                           QObject::tr("%1 out of bounds").arg(verdict.failures()) +
                               (verdict.toleratedFailures > 0 ? allowed : QString())});
    }
    if (const int missing = verdict.count(Standing::Missing); missing > 0) {
        figures.push_back({Status::Warning, QObject::tr("%1 missing").arg(missing)});
    }
    return figures;
}

} // namespace

/// What opening has found.
struct ThresholdsWorkspace::Files {
    std::vector<fs::path> tableFiles;
    fs::path source; ///< Empty to keep the one that is open.
    bool newTables = false;
    TableFile loaded;

    void add(const fs::path& path)
    {
        orThrow(InputFile::open(path));
        if (holdsTables(path)) {
            std::erase(tableFiles, path);
            tableFiles.insert(tableFiles.begin(), path);
            newTables = true;
        } else if (source.empty()) {
            source = path;
        } else {
            throwFailure("{} and {} both hold measurements. Open one at a time.", source.filename().string(),
                         path.filename().string());
        }
    }
};

ThresholdsWorkspace::ThresholdsWorkspace()
    : Workspace(thresholdsInfo()),
      m_chooser(new TableChooser),
      m_notes(new TableNotes),
      m_panes(new OutcomePanes(m_notes))
{
    QWidget* content = widgetOf(column({m_chooser, m_panes}));
    content->layout()->setSpacing(gap::medium);
    content->setFocusProxy(m_panes);
    setResults(content);
    showProgressOf(m_reading);
    startPage().addButton(
        button(tr("Type values"), tr("Choose a table and type the measurements"), [this] { open({}); }));
    headline().addButton(addCommand(content, tr("Add tables…"), "table", "Ctrl+T", [this] {
        if (const auto paths = chooseFiles(this, tr("Add tables"), tr("Tables (*.json)")); !paths.isEmpty()) {
            open(paths);
        }
    }));
    m_export = addCommand(content, tr("Export…"), "export", "Ctrl+E", [this] { exportVerdict(); });
    headline().addButton(m_export);
    describeKey(qs("F2"), tr("Type the measurement of the selected row"));

    connect(m_chooser, &TableChooser::tableChanged, this, &ThresholdsWorkspace::changeTable);
    connect(m_chooser, &TableChooser::optionsChanged, this, &ThresholdsWorkspace::refresh);
    connect(m_panes, &OutcomePanes::valueTyped, this, &ThresholdsWorkspace::typeValue);
}

void ThresholdsWorkspace::open(const QStringList& paths)
{
    const auto work = [paths, known = m_tableFiles](Progress& /*progress*/) {
        Files files{known};
        for (const QString& path : paths) {
            files.add(toPath(path));
        }
        files.loaded = orThrow(loadTables(files.tableFiles));
        return files;
    };
    load(tr("Opening"), work, [this, paths](Files files) {
        if (m_chooser->table() == nullptr || (m_example && !files.source.empty())) {
            m_example = false;
            m_chooser->setTables(files.loaded.tables, QSettings().value(tableSetting).toString());
            m_chooser->setVersion(QSettings().value(versionSetting).toString());
        }
        showFiles(std::move(files));
        QStringList recent;
        for (const auto& path : m_tableFiles) {
            recent.append(fromPath(path));
        }
        if (!m_source.empty() && !m_example) {
            recent.prepend(fromPath(m_source));
        }
        if (!paths.isEmpty()) {
            addRecent(recent);
        }
    });
}

void ThresholdsWorkspace::openExample()
{
    const auto work = [path = newExamplePath("made-up example.log")](Progress& /*progress*/) {
        orThrow(writeFile(path, resource("thresholds/example_log.txt")));
        return Files{.source = path, .loaded = {builtInTables()}};
    };
    load(tr("Opening the example"), work, [this](Files files) {
        m_example = true;
        m_chooser->setTables(files.loaded.tables, qs("PYTORCH_INFERENCE_CPU_THRESHOLD"));
        m_chooser->setVersion(qs("1.13.1"));
        showFiles(std::move(files));
    });
}

void ThresholdsWorkspace::chooseAndOpen()
{
    if (const QStringList paths = chooseFiles(this, tr("Open measurements or tables")); !paths.isEmpty()) {
        open(paths);
    }
}

void ThresholdsWorkspace::reload()
{
    open({});
}

void ThresholdsWorkspace::closed()
{
    m_reading.abandon();
    m_tableFiles.clear();
    m_source.clear();
    m_typed.clear();
    m_example = false;
    m_chooser->setTables({}, {});
    m_chooser->resetOptions();
}

void ThresholdsWorkspace::showFiles(Files files)
{
    const auto& tables = files.loaded.tables;
    const QString before = m_chooser->tableName();
    const auto isOwnChoice = [&](const auto& table) { return !table.builtIn && qs(table.name) == before; };
    const QString name = files.newTables && std::ranges::none_of(tables, isOwnChoice) ? qs(tables[0].name) : before;
    if (!files.source.empty() || name != before) {
        m_typed.clear();
        m_chooser->resetOptions();
    }
    if (!files.source.empty()) {
        m_source = files.source;
    }
    m_tableFiles = std::move(files.tableFiles);
    m_tableWarnings = std::move(files.loaded.warnings);
    m_chooser->setTables(std::move(files.loaded.tables), name);
    readSource();
    m_chooser->focusUnanswered();
}

void ThresholdsWorkspace::changeTable()
{
    m_typed.clear();
    m_chooser->resetOptions();
    readSource();
}

void ThresholdsWorkspace::readSource()
{
    const auto* table = m_chooser->table();
    m_notes->describe(table);
    m_reading.abandon();
    m_read = Measurements();
    if (table != nullptr && !m_source.empty()) {
        m_read.reset();
        const auto work = [path = m_source, table = *table](Progress& progress) {
            progress.begin("Reading " + path.filename().string());
            return readMeasurements(path, SourceKind::Either, table);
        };
        m_reading.start(work, [this](Result<Measurements> read) {
            m_read = std::move(read);
            refresh();
        });
    }
    refresh();
}

void ThresholdsWorkspace::typeValue(const Entry& limit, const QString& text)
{
    const QString key = qs(keyText(limit.key));
    if (text.isEmpty()) {
        m_typed.erase(key);
    } else if (const auto typed = parseFor(limit, text.toStdString())) {
        m_typed[key] = *typed;
    } else {
        showFailure(typed.error());
        return;
    }
    refresh();
}

void ThresholdsWorkspace::refresh()
{
    const auto* table = m_chooser->table();
    const auto version = table != nullptr ? table->versionOf(m_chooser->version().toStdString()) : Version();
    const auto* range = table != nullptr && version ? table->rangeFor(*version) : nullptr;
    headline().setTitle(m_source.empty() ? tr("Typed values") : fromPath(m_source.filename()),
                        range == nullptr ? QString() : qs(table->selection(*version, *range)));
    m_chooser->offerKeys(range);
    m_verdict.reset();
    banner().clear();
    if (table == nullptr) {
        showNoVerdict(Status::Neutral, tr("Choose a table above."));
    } else if (m_chooser->version().isEmpty() && table->needsVersion()) {
        const QString framework = table->framework.empty() ? tr("the framework") : qs(table->framework);
        showNoVerdict(Status::Neutral, tr("Type the version of %1 above.").arg(framework));
    } else if (!version) {
        showNoVerdict(Status::Warning, qs(version.error().message()));
    } else if (range == nullptr) {
        showNoVerdict(Status::Error, qs(table->noRangeMessage(*version)));
    } else {
        showVerdict(*table, *range);
    }
    m_export->setEnabled(m_verdict.has_value());
    if (range != nullptr && !m_example) {
        QSettings().setValue(tableSetting, m_chooser->tableName());
        QSettings().setValue(versionSetting, m_chooser->version());
    }
}

void ThresholdsWorkspace::showNoVerdict(Status status, const QString& reason)
{
    headline().setFigures({{status, status == Status::Error ? tr("No range for this version") : tr("No verdict yet")}});
    m_panes->showNothing(reason);
}

void ThresholdsWorkspace::showVerdict(const Table& table, const Range& range)
{
    auto options = m_chooser->options();
    QStringList typedKeys;
    for (const auto& [key, measurement] : m_typed) {
        typedKeys.append(key);
        options.corrections.push_back(measurement);
    }
    const auto read = m_read.value_or(Measurements());
    const auto verdict = read.and_then([&](const auto& found) { return judge(table, range, found, options); });
    if (!verdict) {
        m_panes->showOutcomes(table, judge(table, range, {}, {options.key}).value().outcomes, {});
        headline().setFigures({{Status::Error, tr("No verdict")}});
        showFailure(verdict.error());
        return;
    }
    m_panes->showOutcomes(table, verdict->outcomes, typedKeys);
    auto notes = m_tableWarnings;
    if (!m_read || (m_source.empty() && verdict->measured() == 0)) {
        headline().setFigures({{Status::Neutral, tr("No verdict yet")}});
    } else {
        m_verdict = *verdict;
        headline().setFigures(verdictFigures(*verdict));
        notes.insert(notes.begin(), verdict->notes.begin(), verdict->notes.end());
        if (!m_source.empty() && read->empty()) {
            notes.insert(notes.begin(), emptySourceMessage(m_source, SourceKind::Either, table));
        }
    }
    if (constexpr std::size_t most = 3; notes.size() > most) {
        notes[most] = fmt::format("And {} more.", notes.size() - most);
        notes.resize(most + 1);
    }
    if (!notes.empty()) {
        banner().showMessage(Status::Warning, qs(join(notes, "\n")));
    }
}

void ThresholdsWorkspace::exportVerdict()
{
    if (!m_verdict) {
        return;
    }
    exportAs(qs("verdict.csv"), tr("CSV (*.csv);;JSON (*.json)"),
             [table = *m_chooser->table(),
              version = m_chooser->table()->versionOf(m_chooser->version().toStdString()).value(),
              verdict = *m_verdict](const fs::path& file, Progress&) {
                 const bool json = equalsIgnoringCase(file.extension().string(), ".json");
                 return writeFile(file, json ? formatJson(verdictReport(table, version, verdict))
                                             : verdictCsv(table, verdict));
             });
}

ReportSources ThresholdsWorkspace::sources() const
{
    ReportSources open{m_tableFiles};
    open.paths.push_back(m_source);
    return open;
}

} // namespace assay::ui::thresholds

// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/notices.h"

#include "core/base/text.h"
#include "core/submission/layout.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/strings.h"

#include <QDateTime>
#include <QDesktopServices>
#include <QUrl>

namespace assay::ui::submission {

Notices::Notices()
{
    setLayout(column());
    hide();
}

void Notices::setSnapshot(const SnapshotPtr& snapshot)
{
    hide();
    for (Banner* banner : std::exchange(m_banners, {})) {
        banner->hide();
        banner->deleteLater();
    }
    if (!snapshot) {
        return;
    }
    add(Status::Warning, qs(join(snapshot->notices, "\n")));
    add(Status::Info, qs(skippedText(snapshot->report) + " " + ignoredText(snapshot->report)).trimmed());
    if (!snapshot->outline && !snapshot->isPile) {
        askForRound(snapshot->request);
    }
    if (snapshot->looksPublished) {
        offerPublishedOption(snapshot->request);
    }
    if (const Report& report = snapshot->report; report.errorsElsewhere > 0) {
        const std::string_view submitter = leadingNames(report.part, 2);
        Request whole = snapshot->request;
        whole.folder = snapshot->submission.tree.location() / submitter;
        add(Status::Info,
            tr("Only a part is open. The rest of %1 has %2.")
                .arg(qs(submitter), qs(counted(report.errorsElsewhere, "error"))),
            {{tr("Open all of it"), [this, whole] { emit checkRequested(whole); }}});
    }
    add(Status::Info, qs(snapshot->thresholdsSummary));
    if (snapshot->undo) {
        tellOfUndo(*snapshot->undo);
    }
}

void Notices::add(Status status, const QString& text, std::vector<Banner::Offer> offers)
{
    if (text.isEmpty() || m_dismissed.contains(text)) {
        return;
    }
    Banner* banner = m_banners.emplace_back(new Banner);
    layout()->addWidget(banner);
    banner->showMessage(status, text, std::move(offers));
    connect(banner, &Banner::dismissed, this, [this, text] {
        m_dismissed.insert(text);
        setHidden(std::ranges::all_of(m_banners, &QWidget::isHidden));
    });
    show();
}

void Notices::askForRound(const Request& request)
{
    std::vector<Banner::Offer> offers;
    for (const RoundPtr& round : builtInRounds()) {
        Request chosen = request;
        chosen.options.round = round->name;
        offers.push_back({qs(round->name), [this, chosen] { emit checkRequested(chosen); }});
    }
    offers.push_back({tr("Use a rules file…"), [this] { emit optionsRequested(); }});
    add(Status::Warning, tr("No log carries the random seeds of a round that Assay knows. Which round is this for?"),
        std::move(offers));
}

void Notices::offerPublishedOption(Request request)
{
    request.options.skipSampleOutputs = true;
    add(Status::Info,
        tr("No result has its sample images or videos. A published repository omits them; an upload needs them."),
        {{tr("Skip that check"), [this, request] { emit checkRequested(request); }}});
}

void Notices::tellOfUndo(const UndoInfo& undo)
{
    const QDateTime applied = QDateTime::fromString(qs(undo.appliedAt), Qt::ISODate).toLocalTime();
    const QUrl originals = QUrl::fromLocalFile(fromPath(undo.originals));
    std::vector<Banner::Offer> offers{{tr("Discard undo data…"), [this] { emit discardRequested(); }}};
    if (undo.keptBytes > 0) {
        offers.insert(offers.begin(),
                      {tr("Show the originals"), [originals] { QDesktopServices::openUrl(originals); }});
    }
    add(undo.wholeLogs > 0 ? Status::Warning : Status::Info,
        tr("Applied %1 on %2. %3")
            .arg(qs(counted(undo.actionCount, "change")), applied.toString(qs("yyyy-MM-dd 'at' HH:mm")),
                 qs(originalsNotice(undo))),
        std::move(offers));
}

} // namespace assay::ui::submission

#include "app/pages/start/start_page.h"

#include "engine/study/samples.h"
#include "widgets/kit/panels.h"

#include <QFileInfo>
#include <QIcon>

namespace claimlens {
namespace {

Card* makeOffer(const QString& heading, const QString& text, const LayoutItem& button) {
    return new Card(heading, {makeParagraph(text, Tone::Muted), Stretch(), makeRow({button, Stretch()})});
}

} // namespace

StartPage::StartPage()
    : recovery_(new Banner("Recovery")), recent_(new Card("Recent files")),
      purpose_(makeLabel({}, Tone::Muted)) {
    showWording({});
    QPushButton* decline = makeButton("Delete it", ButtonKind::Link);
    recovery_->layout()->addWidget(decline);
    connect(decline, &QPushButton::clicked, this, &StartPage::recoveryDeclined);
    recent_->setFixedWidth(290);

    QLabel* logo = makeLabel();
    logo->setPixmap(QIcon(":/icons/claimlens.svg").pixmap(56, 56));
    QBoxLayout* heading =
        makeRow({logo, {makeColumn({makeLabel("ClaimLens", Tone::Display), purpose_}, 0), 1}}, 14);

    auto* invitation = new EmptyState("open");
    invitation->showMessage("Drop a data file here",
                            "CSV, text, an Excel workbook or a saved project.\nNothing leaves this computer.",
                            "Open a file…", [this] { Q_EMIT openRequested(); });
    auto* drop = new QFrame;
    drop->setProperty("kind", "drop");
    drop->setMinimumHeight(250);
    setPageLayout(drop, makeColumn({invitation}));

    QPushButton* sample = makeButton("Open the sample");
    QPushButton* learn = makeButton("Open the lessons");
    const auto opens = [this](QPushButton* button, const BuiltInSample& opened) {
        connect(button, &QPushButton::clicked, this, [this, &opened] { Q_EMIT sampleRequested(opened.key); });
        return button;
    };
    opens(sample, samples().front());
    QBoxLayout* teaching = makeRow({learn}, 4);
    for (const BuiltInSample& each : std::span(samples()).subspan(1))
        teaching->addWidget(opens(makeButton(each.title, ButtonKind::Link), each));
    connect(learn, &QPushButton::clicked, this, [this] { Q_EMIT pageRequested(PageId::Learn); });
    QBoxLayout* offers = makeRow(
        {{makeOffer("Try it on synthetic data",
                    "12,000 made-up motor insurance cases, with gaps, a rare fraud outcome and one column "
                    "that gives the outcome away.",
                    sample),
          1},
         {makeOffer("Learn or teach",
                    "Short hands-on lessons, and two small made-up tables that are set up as in a textbook.",
                    teaching),
          1}},
        12);

    QWidget* centre =
        widgetOf(makeColumn({heading, recovery_, makeRow({{drop, 1}, recent_}, 12), offers}, 16));
    centre->setMaximumWidth(900);
    setPageLayout(this, makeColumn({{makeColumn({Stretch()}), 2},
                                    makeRow({Stretch(), {centre, 8}, Stretch()}),
                                    {makeColumn({Stretch()}), 3}}));
}

void StartPage::showRecentFiles(const QStringList& paths) {
    if (recentList_) {
        recentList_->hide();
        recentList_->deleteLater();
    }
    QBoxLayout* list = makeColumn({}, 2);
    for (const QString& path : paths) {
        const QString name = QFileInfo(path).fileName();
        const QString shown = fontMetrics().elidedText(name, Qt::ElideMiddle, recent_->width() - 60);
        QPushButton* button = named(makeButton(QString(shown).replace('&', "&&"), ButtonKind::Link), name);
        button->setToolTip(plainToolTip(path));
        connect(button, &QPushButton::clicked, this, [this, path] { Q_EMIT fileRequested(path); });
        list->addWidget(button, 0, Qt::AlignLeft);
    }
    list->addStretch();
    recent_->body()->addWidget(recentList_ = widgetOf(list), 1);
    recent_->setHidden(paths.isEmpty());
}

void StartPage::showWording(const Wording& wording) {
    purpose_->setText(wording.say(
        wording.countsErrors ? "Which class each {claim} is in, and how sure you can be."
                             : "Which {claims} to {review}, what that saves, and how sure you can be."));
}

void StartPage::showRecovery(const QString& offer) {
    recovery_->showMessage(Banner::Kind::Warning, offer, "Recover it",
                           [this] { Q_EMIT recoveryRequested(); });
}

} // namespace claimlens

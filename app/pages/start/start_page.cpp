#include "app/pages/start/start_page.h"

#include "widgets/kit/panels.h"

#include <QIcon>

namespace claimlens {
namespace {

Card* makeOffer(const QString& heading, const QString& text, QPushButton* button) {
    return new Card(heading, {makeParagraph(text, Tone::Muted), Stretch(), makeRow({button, Stretch()})});
}

} // namespace

StartPage::StartPage() {
    QLabel* logo = makeLabel();
    logo->setPixmap(QIcon(":/icons/claimlens.svg").pixmap(56, 56));
    QBoxLayout* heading =
        makeRow({logo,
                 {makeColumn({makeLabel("ClaimLens", Tone::Display),
                              makeLabel("Which claims to review, what that saves, and how sure you can be.",
                                        Tone::Muted)},
                             0),
                  1}},
                14);

    auto* invitation = new EmptyState("open");
    invitation->showMessage("Drop a claims file here",
                            "CSV, text or an Excel workbook, as it was saved. Nothing leaves this computer.",
                            "Open a file…", [this] { Q_EMIT openRequested(); });
    auto* drop = new QFrame;
    drop->setProperty("kind", "drop");
    drop->setMinimumHeight(250);
    setPageLayout(drop, makeColumn({invitation}));

    QPushButton* sample = makeButton("Open the sample");
    QPushButton* learn = makeButton("Open the lessons");
    connect(sample, &QPushButton::clicked, this, &StartPage::sampleRequested);
    connect(learn, &QPushButton::clicked, this, [this] { Q_EMIT pageRequested(PageId::Learn); });
    QBoxLayout* offers = makeRow(
        {{makeOffer("Try it on synthetic claims",
                    "12,000 made-up motor claims, with gaps, a rare fraud outcome and one column that leaks.",
                    sample),
          1},
         {makeOffer("Learn or teach", "Short hands-on lessons, from the confusion matrix to leakage.", learn),
          1}},
        12);

    QWidget* centre = widgetOf(makeColumn({heading, drop, offers}, 16));
    centre->setMaximumWidth(900);
    setPageLayout(this, makeColumn({{makeColumn({Stretch()}), 2},
                                    makeRow({Stretch(), {centre, 8}, Stretch()}),
                                    {makeColumn({Stretch()}), 3}}));
}

} // namespace claimlens

#include "app/scoring/changes_card.h"

#include "engine/core/text.h"
#include "engine/present/matching_words.h"

#include <QCheckBox>
#include <QScrollArea>

namespace claimlens {

ChangesCard::ChangesCard(Wording wording)
    : wording_(std::move(wording)), lead_(named(makeParagraph(), "Why nothing was written")),
      list_(named(new QScrollArea, "Columns that differ")),
      accept_(named(new QCheckBox("Accept these changes, and score the file as it is"), "Accept changes")) {
    list_->setWidgetResizable(true);
    list_->setFrameShape(QFrame::NoFrame);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    body()->addWidget(lead_);
    body()->addWidget(list_, 1);
    body()->addWidget(accept_);
    setFocusProxy(accept_);
    hide();
}

void ChangesCard::showChanges(const ColumnChanges& changes) {
    constexpr std::size_t mostShown = 50;
    constexpr int spaceWithin = 2;
    constexpr int spaceBetween = 10;
    accept_->setChecked(false);
    setVisible(!changes.empty());
    if (changes.empty())
        return;
    showText(lead_,
             wording_.say("Nothing was written: %1 from the study's in a way that would change decisions. "
                          "Mend the file and press Score again, or accept it below.",
                          counted(changes.size(), "column differs", "columns differ")),
             Tone::Warning);

    QBoxLayout* entries = makeColumn({}, spaceBetween);
    for (const ColumnChange& change : std::span(changes).first(std::min(changes.size(), mostShown))) {
        QLabel* what = named(makeParagraph(describeChange(change, wording_)), "Change in " + change.column);
        QLabel* effect = makeParagraph("If accepted, " + effectOfAccepting(change, wording_), Tone::Muted);
        entries->addLayout(
            makeColumn({makeParagraph(change.column, Tone::Heading), what, effect}, spaceWithin));
    }
    if (changes.size() > mostShown)
        entries->addWidget(makeLabel(QString("And %1 more.").arg(formatCount(changes.size() - mostShown))));
    entries->addStretch();
    list_->setWidget(widgetOf(entries));
    // So that the card shows through.
    list_->widget()->setAutoFillBackground(false);
    list_->viewport()->setAutoFillBackground(false);
}

OnChanges ChangesCard::choice() const {
    return accept_->isChecked() ? OnChanges::Accept : OnChanges::Refuse;
}

} // namespace claimlens

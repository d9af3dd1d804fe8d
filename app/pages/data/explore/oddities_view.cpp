#include "app/pages/data/explore/explore_views.h"
#include "app/study/open_study.h"
#include "engine/present/oddity_words.h"
#include "widgets/tables/figure_list.h"

namespace claimlens {
namespace {

class OdditiesView : public ExploreView {
public:
    explicit OdditiesView(OpenStudy& study)
        : ExploreView("Oddities"), study_(study), list_(new FigureList("Oddities found", {0, 1})),
          title_(makeParagraph({}, Tone::Heading)), words_(named(makeParagraph(), "Oddity")) {
        QBoxLayout* buttons = makeRow({});
        for (std::size_t place = 0; place < remedies_.size(); ++place) {
            remedies_[place] = makeButton({});
            buttons->addWidget(remedies_[place]);
            connect(remedies_[place], &QPushButton::clicked, this, [this, place] { mend(place); });
        }
        buttons->addStretch();
        QLabel* promise =
            makeParagraph("The file itself is never changed, and Undo takes this back.", Tone::Muted);
        setContent(makeRow(
            {{new Card({}, {list_}), 5}, {new Card({}, {title_, words_, buttons, promise, Stretch()}), 7}},
            10));
        connect(list_, &FigureList::rowChosen, this, &OdditiesView::showOddity);
    }

private:
    void refresh() override {
        workOut(findOddities, [this](std::vector<Oddity> oddities) {
            oddities_ = std::make_shared<const std::vector<Oddity>>(std::move(oddities));
            list_->showTable(odditiesTable(*oddities_));
            if (oddities_->empty())
                showNothing(
                    "Nothing looks odd",
                    "No copies, spikes, impossible values, other spellings, codes stored as numbers or "
                    "sudden changes were found.");
        });
    }

    void showOddity(std::size_t row) {
        chosen_ = row;
        const Oddity& oddity = (*oddities_)[row];
        title_->setText(oddityTitle(oddity));
        words_->setText(inWords(oddity, voice().wording));
        const std::vector<Remedy> offered = remediesFor(oddity);
        for (std::size_t place = 0; place < remedies_.size(); ++place) {
            const QString name = place < offered.size() ? remedyName(oddity, offered[place]) : QString();
            named(remedies_[place], name)->setText(name);
            remedies_[place]->setHidden(name.isEmpty());
        }
        Q_EMIT rowsChosen({oddityTitle(oddity) + (oddity.column.isEmpty() ? "" : " in " + oddity.column),
                           [all = oddities_, row] { return (*all)[row].rows; }, oddity.column, true});
    }

    void mend(std::size_t place) {
        // A second click, before the table has followed the first, would add the step twice.
        if (!study_.planIsCurrent())
            return;
        const Oddity oddity = (*oddities_)[chosen_];
        study_.editSettings(
            [&](StudySettings& settings) { applyRemedy(settings, oddity, remediesFor(oddity)[place]); });
    }

    OpenStudy& study_;
    FigureList* list_;
    QLabel* title_;
    QLabel* words_;
    std::array<QPushButton*, 3> remedies_{};
    std::shared_ptr<const std::vector<Oddity>> oddities_;
    std::size_t chosen_ = 0;
};

} // namespace

ExploreView* makeOdditiesView(OpenStudy& study) {
    return new OdditiesView(study);
}

} // namespace claimlens

#include "app/pages/setup/predictors_card.h"

#include "app/pages/setup/predictor_chooser.h"
#include "engine/present/leak_notes.h"
#include "engine/present/plan_summary.h"
#include "widgets/kit/check_list.h"

namespace claimlens {

PredictorsCard::PredictorsCard(OpenStudy& study)
    : study_(study), afterwards_(new CheckList("Known only afterwards")),
      summary_(named(makeParagraph(), "Predictor summary")) {
    QPushButton* choose = makeButton("Choose predictors…", ButtonKind::Link);
    setAccessibleName("Predictors");
    body()->addLayout(makeRow({makeLabel("Known only afterwards", Tone::Heading), Stretch(), choose}));
    body()->addWidget(makeParagraph("Tick each column that you would not yet know when deciding, such as the "
                                    "amount paid. The models will not use it.",
                                    Tone::Muted));

    body()->addWidget(afterwards_, 1);
    body()->addWidget(summary_);
    connect(afterwards_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        const QString name = item->text();
        const bool givesAway = study_.plan()->uses[study_.plan()->table.indexOf(name)].givesOutcomeAway;
        if (item->checkState() == Qt::Checked || givesAway || !study_.settings().roles.contains(name))
            setRole(name, item->checkState() == Qt::Checked ? Role::Afterwards : Role::Predictor);
        else
            study_.editSettings([&](StudySettings& settings) { settings.roles.erase(name); });
    });
    connect(choose, &QPushButton::clicked, this,
            [this] { (new PredictorChooser(study_, window()))->open(); });
    connect(&study, &OpenStudy::planChanged, this, &PredictorsCard::showPlan);
}

void PredictorsCard::setRole(const QString& name, Role role) {
    study_.editSettings([&](StudySettings& settings) { settings.roles[name] = role; });
}

void PredictorsCard::showPlan() {
    constexpr std::size_t mostFindings = 12;
    const StudyPlanPointer plan = study_.plan();
    QStringList names;
    for (std::size_t index = 0; plan && index < plan->uses.size(); ++index)
        if (plan->uses[index].role != Role::Outcome)
            names << plan->table.column(index).name();
    const std::vector<LeakNote> notes = plan ? leakNotes(*plan) : std::vector<LeakNote>();
    while (findings_.size() < std::min(notes.size(), mostFindings))
        addFinding();
    for (std::size_t index = 0; index < findings_.size(); ++index) {
        if (index < notes.size())
            showFinding(findings_[index], notes[index]);
        else
            findings_[index]->clear();
    }
    afterwards_->showChecks(names, plan ? plan->columnsWith(Role::Afterwards) : QStringList());
    if (plan && plan->stoppedAt == StudyPlan::Stage::Predictors)
        showText(summary_, plan->problem, Tone::Error);
    else
        showText(summary_, plan && plan->training ? describePredictors(*plan) : QString(), Tone::Muted);
}

void PredictorsCard::addFinding() {
    QWidget* before = afterwards_;
    if (!findings_.empty())
        before = findings_.back()->findChild<QPushButton*>();
    auto* finding = findings_.emplace_back(new Banner("Leak finding"));
    body()->addWidget(finding);
    // Made late, it would otherwise be where the focus lands as the page appears.
    setTabOrder(before, finding->findChild<QPushButton*>());
}

void PredictorsCard::setTrusted(const QString& name, bool isTrusted) {
    study_.editSettings([&](StudySettings& settings) {
        QStringList names = trustedPredictors(settings.values);
        names.removeIf([&](const QString& other) { return nameKey(other) == nameKey(name); });
        if (isTrusted)
            names << name;
        settings.values.set(trustedSetting, names.join(';'));
    });
}

void PredictorsCard::showFinding(Banner* banner, const LeakNote& note) {
    const auto keepIn = [this, note](bool staysIn) {
        if (note.isDerived)
            setTrusted(note.name, staysIn);
        else
            setRole(note.name, staysIn ? Role::Predictor : Role::Afterwards);
    };
    // A derived predictor that is merely strong goes out with the setting that made it.
    const bool canBeTakenOut = !note.isDerived || note.use.givesOutcomeAway;
    if (note.mayNamePeople)
        banner->showMessage(
            Banner::Kind::Note, note.text, study_.data().second ? "" : "Split by it",
            [this, name = note.name] {
                study_.editSettings([&](StudySettings& settings) {
                    settings.values.set(splitMethodSetting, "group").set(splitColumnSetting, name);
                });
            });
    else if (note.use.role == Role::Afterwards)
        banner->showMessage(Banner::Kind::Warning, note.text, "Put it back", [keepIn] { keepIn(true); });
    else
        banner->showMessage(Banner::Kind::Note, note.text, canBeTakenOut ? "Take it out" : "",
                            [keepIn] { keepIn(false); });
}

} // namespace claimlens

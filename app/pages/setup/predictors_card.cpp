#include "app/pages/setup/predictors_card.h"

#include "engine/prepare/leak_check.h"
#include "engine/present/plan_summary.h"
#include "widgets/kit/check_list.h"

namespace claimlens {

PredictorsCard::PredictorsCard(OpenStudy& study)
    : Card("Known only afterwards"), study_(study), afterwards_(new CheckList("Known only afterwards")),
      summary_(named(makeParagraph(), "Predictor summary")) {
    body()->addWidget(
        makeParagraph("Tick what you would not know when deciding, such as the amount paid.", Tone::Muted));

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
    connect(&study, &OpenStudy::planChanged, this, &PredictorsCard::showPlan);
}

void PredictorsCard::setRole(const QString& name, Role role) {
    study_.editSettings([&](StudySettings& settings) { settings.roles[name] = role; });
}

void PredictorsCard::showPlan() {
    constexpr std::size_t mostFindings = 12;
    const StudyPlanPointer plan = study_.plan();
    QStringList names;
    std::size_t found = 0;
    for (std::size_t index = 0; plan && index < plan->uses.size(); ++index) {
        const QString& name = plan->table.column(index).name();
        if (plan->uses[index].role != Role::Outcome)
            names << name;
        if (describeLeak(name, plan->uses[index]).isEmpty() || found == mostFindings)
            continue;
        if (found == findings_.size())
            addFinding();
        showFinding(findings_[found++], name, plan->uses[index]);
    }
    for (; found < findings_.size(); ++found)
        findings_[found]->clear();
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

void PredictorsCard::showFinding(Banner* banner, const QString& name, const ColumnUse& use) {
    const QString text = describeLeak(name, use);
    if (use.valuesOnBothSides > 0)
        banner->showMessage(
            Banner::Kind::Note, text, study_.data().second ? "" : "Split by it", [this, name] {
                study_.editSettings([&](StudySettings& settings) {
                    settings.values.set(splitMethodSetting, "group").set(splitColumnSetting, name);
                });
            });
    else if (use.role == Role::Afterwards)
        banner->showMessage(Banner::Kind::Warning, text, "Put it back",
                            [this, name] { setRole(name, Role::Predictor); });
    else
        banner->showMessage(Banner::Kind::Note, text, "Take it out",
                            [this, name] { setRole(name, Role::Afterwards); });
}

} // namespace claimlens

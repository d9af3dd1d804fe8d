#pragma once

#include "app/study/open_study.h"
#include "widgets/kit/panels.h"

namespace claimlens {

class CheckList;
struct LeakNote;

/// Asks which columns are known only afterwards, and shows what the leak check found.
class PredictorsCard : public Card {
public:
    explicit PredictorsCard(OpenStudy& study);

private:
    void showPlan();
    void addFinding();
    void showFinding(Banner* banner, const LeakNote& note);
    void setTrusted(const QString& name, bool isTrusted);
    void setRole(const QString& name, Role role);

    OpenStudy& study_;
    CheckList* afterwards_;
    QLabel* summary_;
    std::vector<Banner*> findings_;
};

} // namespace claimlens

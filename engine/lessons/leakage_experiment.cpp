#include "engine/lessons/leakage_experiment.h"

#include "engine/core/random.h"
#include "engine/core/text.h"
#include "engine/lessons/lesson_model.h"
#include "engine/models/forest/forest_learner.h"

namespace claimlens {
namespace {

Rows withPositivesCopied(const Rows& rows, const Labels& labels, std::size_t copies) {
    Rows copied;
    for (const RowIndex row : rows)
        copied.insert(copied.end(), labels[row] == 1 ? copies : 1, row);
    return copied;
}

/// Two thirds to train on, and a third to validate.
std::pair<Rows, Rows> dealt(const Rows& rows, const Labels& labels) {
    const Folds folds = Folds::stratified(gather(labels, rows), 3, 1);
    return {gather(rows, folds.fitted(0)), gather(rows, folds.heldOut(0))};
}

LeakageExperiment::Copying tryCopying(const LessonClaims& claims, std::size_t copies, const JobControl& job) {
    const auto aucOf = [&](const Rows& training, const Rows& validation) {
        return LessonModel(claims.select(training), "forest",
                           Settings().set(forestTreesSetting, "60").set(forestMinLeafSetting, "1"), {}, job)
            .aucOn(claims.select(validation));
    };
    const Rows all = allRows(claims.labels.size());
    const auto [training, validation] = dealt(all, claims.labels);
    const auto [leakyTraining, leakyValidation] =
        dealt(withPositivesCopied(all, claims.labels, copies), claims.labels);
    LeakageExperiment::Copying copying{
        aucOf(leakyTraining, leakyValidation),
        aucOf(withPositivesCopied(training, claims.labels, copies), validation)};
    for (const RowIndex row : leakyValidation) {
        copying.positives += claims.labels[row];
        copying.twinned += std::ranges::binary_search(leakyTraining, row) ? 1 : 0;
    }
    return copying;
}

std::vector<LeakageExperiment::Choice> chooseOnValidation(const JobControl& job) {
    std::vector<LeakageExperiment::Choice> choices;
    LeakageExperiment::Choice choice;
    for (std::size_t candidate = 0; candidate < LeakageExperiment::mostCandidates; ++candidate) {
        const auto noise = [&](std::size_t count, std::uint64_t part) {
            return LessonClaims::drawn(count, 0.2, std::array{0.0, 0.0}, Random::derive(part, candidate));
        };
        const LessonModel model(noise(200, 1), "logistic", {}, {}, job);
        choice.latest = model.aucOn(noise(80, 2));
        if (choice.latest > choice.bestOnValidation)
            choice = {choice.latest, choice.latest, model.aucOn(noise(20'000, 3))};
        choices.push_back(choice);
    }
    return choices;
}

QString overstatement(double reported, double honest) {
    return QString("%1 − %2 = %3")
        .arg(formatFixed(reported, 3), formatFixed(honest, 3), formatFixed(reported - honest, 3));
}

} // namespace

LeakageExperiment LeakageExperiment::run(const JobControl& job) {
    const LessonClaims claims = LessonClaims::drawn(1500, 0.1, std::array{0.7, 0.5, 0.4, 0.0, 0.0}, 1);
    LeakageExperiment experiment{.choices = chooseOnValidation(job)};
    for (std::size_t copies = 1; copies <= mostCopies; ++copies)
        experiment.copyings.push_back(tryCopying(claims, copies, job));
    return experiment;
}

LessonFindings LeakageExperiment::findings(std::size_t copies, std::size_t candidates) const {
    const auto rowOf = [](const QString& name, double reported, const QString& wrongWay, double honest,
                          const QString& rightWay) {
        return FigureRow{
            {{name},
             {formatFixed(reported, 3), wrongWay},
             {formatFixed(honest, 3), rightWay},
             {formatFixed(reported - honest, 3), "Reported − honest = " + overstatement(reported, honest)}}};
    };
    const Copying& copying = copyings[copies - 1];
    const Choice& choice = choices[candidates - 1];
    return {{"Reported and honest figures",
             {"Mistake", "Reported AUC", "Honest AUC", "Overstated by"},
             {rowOf("Oversampling before the split", copying.beforeSplit,
                    "Positive claims are copied, and then the rows are split.", copying.afterSplit,
                    "The claims are split, and then only training claims are copied."),
              rowOf("Choosing on validation", choice.bestOnValidation,
                    "The highest validation AUC of " + counted(candidates, "model") + '.',
                    choice.bestOnFreshClaims, "The same model, on claims that had no part in choosing it.")}},
            QString("Copied before the split, %1 of the %2 positive validation rows have a twin in training.")
                .arg(formatCount(copying.twinned), formatCount(copying.positives))};
}

Answer LeakageExperiment::answer() {
    const Choice choice = chooseOnValidation({}).back();
    return {choice.bestOnValidation - choice.bestOnFreshClaims, 0.006, choice.bestOnValidation,
            overstatement(choice.bestOnValidation, choice.bestOnFreshClaims), true};
}

} // namespace claimlens

#include "engine/models/scorecard/scorecard_learner.h"

#include "engine/models/boosting/boost_learner.h"
#include "engine/models/boosting/trends.h"
#include "engine/models/scorecard/scorecard_facts.h"
#include "engine/models/scorecard/scorecard_fit.h"
#include "engine/models/shared_facts.h"

#include <algorithm>

namespace claimlens {

const SettingSpec scorecardLinesSetting{
    .key = "scorecard.lines",
    .label = "Most lines",
    .help = "Bands with nearly the same points are merged until the table is no longer than this.",
    .kind = SettingSpec::Kind::Integer,
    .defaultValue = "120",
    .minimum = 2,
    .maximum = 2'000};

const SettingSpec scorecardPairsSetting{
    .key = "scorecard.pairs",
    .label = "Most pairs",
    .help =
        "Pairs of predictors that earn points together, where that helps on held-out rows; 0 allows none.",
    .kind = SettingSpec::Kind::Integer,
    .defaultValue = "8",
    .minimum = 0,
    .maximum = 50};

namespace {

class ScorecardModel final : public Model {
public:
    explicit ScorecardModel(PointsTable table) : table_(std::move(table)) {}

    Scores predict(const Features& features, const JobControl& job) const override {
        return table_.predict(features, job);
    }
    void save(ArchiveWriter& archive) const override { archive.fieldsOf(table_); }
    FittedForm form() const override { return &table_; }
    std::optional<Attribution> attribution(const Features& features, RowIndex row,
                                           ClassIndex label) const override {
        return table_.attribution(features, row, label);
    }

private:
    PointsTable table_;
};

std::shared_ptr<const Model> loadScorecard(const ArchiveReader& archive, const Schema& schema,
                                           std::size_t classCount) {
    auto table = archive.take<PointsTable>();
    ArchiveReader::require(table.classCount == classCount && table.suits(schema));
    return std::make_shared<ScorecardModel>(std::move(table));
}

Fit learnScorecard(const FitRequest& request) {
    const Settings& settings = request.settings;
    const ScorecardOptions options{static_cast<std::size_t>(settings.integer(scorecardLinesSetting)),
                                   static_cast<std::size_t>(settings.integer(scorecardPairsSetting)),
                                   requiredTrends(settings, request.training)};
    ScorecardFit found = fitScorecard(request.training, options, request.job);
    const std::vector<PointsTerm>& terms = found.table.terms;
    const auto pairs = static_cast<std::size_t>(std::ranges::count_if(terms, &PointsTerm::isPair));
    Fit fit{.model = std::make_shared<ScorecardModel>(found.table),
            .heldOut = std::move(found.heldOut),
            .summary = noteOf(ScorecardSummary{terms.size() - pairs, pairs, found.table.lineCount()})};
    // The curve starts before the first round, which a logarithmic axis cannot show.
    if (found.chosen > 0)
        fit.tuning = {noteOf(TunedScorecardRounds{}),
                      noteOf(TuningMeasure{TuningMeasure::Kind::FoldLogLoss}),
                      {found.rounds.begin() + 1, found.rounds.end()},
                      {found.losses.begin() + 1, found.losses.end()},
                      found.chosen - 1};
    if (terms.empty())
        fit.notes.push_back(noteOf(ScorecardIsEmpty{}));
    return fit;
}

} // namespace

Learner scorecardLearner() {
    return {.name = "scorecard",
            .title = "Scorecard",
            .settings = {&scorecardLinesSetting, &scorecardPairsSetting},
            .fit = learnScorecard,
            .load = loadScorecard,
            .borrowedSettings = {&boostRisingSetting, &boostFallingSetting},
            .checkSettings = checkTrends};
}

} // namespace claimlens

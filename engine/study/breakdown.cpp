#include "engine/study/breakdown.h"

#include "engine/table/bands.h"

namespace claimlens {

std::vector<GroupResult> breakDown(const Comparison& comparison, std::size_t model, std::size_t column) {
    constexpr std::size_t mostLevels = 500;
    constexpr std::size_t mostRanges = 12;
    if (!comparison.standings()[model].rule)
        return {};
    const StudyResults& results = comparison.results();
    const Column values = comparison.plan().table.column(column).select(results.rows());
    const Bands bands = bandsOf(values, values.isCategory() ? mostLevels : mostRanges);
    std::vector<GroupResult> groups;
    for (const Band& band : bands.all)
        groups.push_back(
            {inWords(band, comparison.wording()), {ConfusionMatrix(comparison.plan().outcome.classCount())}});

    const Labels decided = comparison.decisions(model);
    std::vector<Rows> claimsOfBand(groups.size());
    for (RowIndex claim = 0; claim < decided.size(); ++claim) {
        claimsOfBand[bands.bandOf[claim]].push_back(claim);
        Assessment& assessment = groups[bands.bandOf[claim]].assessment;
        assessment.confusion.add(results.labels()[claim], decided[claim]);
        assessment.cost += comparison.claims().lossOf(claim, decided[claim]);
    }
    for (std::size_t band = 0; band < groups.size() && !results.groups().areIndependent(); ++band) {
        const Rows& claims = claimsOfBand[band];
        groups[band].effects = designEffectsOf(gather(results.labels(), claims), gather(decided, claims),
                                               results.groups().among(claims));
    }
    std::erase_if(groups, [](const GroupResult& group) { return group.assessment.confusion.total() == 0; });
    return groups;
}

std::vector<std::optional<std::size_t>>
cheapestByRatio(const Comparison& comparison, std::span<const double> ratios, const JobControl& job) {
    std::vector<std::optional<std::size_t>> winners;
    for (const double ratio : ratios) {
        job.throwIfCancelled();
        const Comparison moved(comparison.results(), comparison.settings(),
                               comparison.losses().withCostRatio(ratio));
        const auto cheapest = moved.cheapest();
        winners.push_back(cheapest && moved.savingOf(*cheapest) > 0 ? cheapest : std::nullopt);
    }
    return winners;
}

} // namespace claimlens

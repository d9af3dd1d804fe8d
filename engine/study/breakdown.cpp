#include "engine/study/breakdown.h"

#include "engine/core/errors.h"

#include <algorithm>

namespace claimlens {
namespace {

GroupedRows groupedByCuts(const Column& values, const Grouping& grouping, const Wording& wording) {
    const std::vector<double>& cuts = grouping.cuts;
    GroupedRows grouped;
    for (std::size_t band = 0; band <= cuts.size(); ++band)
        grouped.names << inWords(CutBand{band == 0 ? -Band::open : cuts[band - 1],
                                         band == cuts.size() ? Band::open : cuts[band], grouping.cutsAbove},
                                 wording);
    grouped.names << inWords(Band{Band::Kind::Missing}, wording);
    for (const double value : values.numbers()) {
        const auto next = grouping.cutsAbove ? std::ranges::lower_bound(cuts, value)
                                             : std::ranges::upper_bound(cuts, value);
        grouped.groupOf.push_back(
            static_cast<std::uint16_t>(std::isnan(value) ? grouped.names.size() - 1 : next - cuts.begin()));
    }
    return grouped;
}

GroupResult resultOfGroup(const Comparison& comparison, const ModelResult& model, const Labels& decided,
                          const Rows& claims) {
    const StudyResults& results = comparison.results();
    GroupResult group{{}, {ConfusionMatrix(comparison.plan().outcome.classCount())}};
    double expected = 0;
    for (const RowIndex claim : claims) {
        group.assessment.confusion.add(results.labels()[claim], decided[claim]);
        group.assessment.cost += comparison.claims().lossOf(claim, decided[claim]);
        expected += model.assessed.scores().row(claim)[1];
    }
    if (comparison.isBinary() && model.givesProbabilities)
        group.expectedPositives = expected;
    if (results.groups().areIndependent())
        return group;
    const Labels labels = gather(results.labels(), claims);
    const ClaimGroups related = results.groups().among(claims);
    group.effects = designEffectsOf(labels, gather(decided, claims), related);
    // A rule that flagged just the positives would have their share as its flag rate.
    if (const DesignEffects effects = designEffectsOf(labels, labels, related); !effects.empty())
        group.prevalenceEffect = effects[static_cast<std::size_t>(Metric::FlagRate)];
    return group;
}

} // namespace

const Column& columnOf(const Table& table, const Grouping& grouping) {
    const Column& column = table.column(grouping.column);
    if (!grouping.cuts.empty() && column.type() != ColumnType::Number)
        throw DataError(OnlyNumbersAreCut{column.name()});
    return column;
}

GroupedRows GroupedRows::of(const Table& table, const Grouping& grouping, std::span<const RowIndex> rows,
                            const Wording& wording) {
    constexpr std::size_t mostLevels = 500;
    constexpr std::size_t mostRanges = 12;
    const Column values = columnOf(table, grouping).select(rows);
    if (!grouping.cuts.empty())
        return groupedByCuts(values, grouping, wording);
    Bands bands = bandsOf(values, values.isCategory() ? mostLevels : mostRanges);
    GroupedRows grouped{{}, std::move(bands.bandOf)};
    for (const Band& band : bands.all)
        grouped.names << inWords(band, wording);
    return grouped;
}

std::vector<GroupResult> breakDown(const Comparison& comparison, std::size_t model,
                                   const Grouping& grouping) {
    const Standing& standing = comparison.standings()[model];
    if (!standing.rule)
        return {};
    const GroupedRows grouped =
        GroupedRows::of(comparison.plan().table, grouping, comparison.results().rows(), comparison.wording());
    std::vector<Rows> claimsOfGroup(grouped.names.size());
    for (RowIndex claim = 0; claim < grouped.groupOf.size(); ++claim)
        claimsOfGroup[grouped.groupOf[claim]].push_back(claim);
    const Labels decided = comparison.decisions(model);
    std::vector<GroupResult> groups;
    for (qsizetype group = 0; group < grouped.names.size(); ++group) {
        if (claimsOfGroup[group].empty())
            continue;
        groups.push_back(resultOfGroup(comparison, *standing.model, decided, claimsOfGroup[group]));
        groups.back().name = grouped.names[group];
    }
    return groups;
}

std::vector<std::optional<std::size_t>>
cheapestByRatio(const Comparison& comparison, std::span<const double> ratios, const JobControl& job) {
    std::vector<std::optional<std::size_t>> winners;
    for (const double ratio : ratios) {
        job.throwIfCancelled();
        const Comparison moved = comparison.under(comparison.losses().withCostRatio(ratio));
        const auto cheapest = moved.cheapest();
        winners.push_back(cheapest && moved.savingOf(*cheapest) > 0 ? cheapest : std::nullopt);
    }
    return winners;
}

} // namespace claimlens

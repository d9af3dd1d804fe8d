#include "engine/export/sql/model_sql.h"

#include "engine/core/errors.h"
#include "engine/export/sql/calibration_sql.h"
#include "engine/export/sql/points_sql.h"
#include "engine/export/sql/tree_sql.h"
#include "engine/models/forms/blend.h"
#include "engine/models/forms/pruned_tree.h"
#include "engine/models/forms/sum_of_terms.h"

#include <algorithm>

namespace claimlens {
namespace {

/// Writes a model's raw score for each class, by its form.
struct ModelWriter {
    SqlQuery& query;
    const std::vector<SqlFeature>& features;
    std::size_t classCount;
    const QString& title;

    QStringList operator()(std::monostate) const {
        throw DataError(NotExportable{NotExportable::Kind::UnknownForm, title});
    }
    QStringList operator()(const NearestRows*) const {
        throw DataError(NotExportable{NotExportable::Kind::KeepsRows, title});
    }

    QStringList operator()(const PrunedTree* pruned) const {
        requireFewLeaves(pruned->tree().leafCount());
        return forEachClass([&](ClassIndex label) {
            return query.define("score", treeInSql(query.dialect(), pruned->tree(), features, label));
        });
    }

    QStringList operator()(const TreeEnsemble* ensemble) const {
        std::size_t leaves = 0;
        for (const BinnedTree* tree : ensemble->trees())
            leaves += (tree->nodes.size() + 1) / 2;
        requireFewLeaves(leaves);
        const QStringList totals = forEachClass([&](ClassIndex label) {
            return query.define("score", sum(treesInSql(query.dialect(), *ensemble, features, label)) +
                                             " / " + query.number(ensemble->divisor()));
        });
        return ensemble->scale() == AttributionScale::LogOdds ? softmax(totals) : totals;
    }

    QStringList operator()(const SumOfTerms* terms) const {
        QStringList logOdds(static_cast<qsizetype>(classCount), query.number(-largestEffect));
        logOdds[terms->referenceClass] = query.number(0);
        for (const LogOddsEquation& equation : terms->equations) {
            QStringList parts{query.number(equation.baseline)};
            for (std::size_t feature = 0; feature < features.size(); ++feature)
                parts << effectOf(equation.effects[feature], features[feature]);
            logOdds[equation.outcome] = sum(parts);
        }
        return softmax(logOdds);
    }

    QStringList operator()(const PointsTable* table) const {
        QStringList logOdds(static_cast<qsizetype>(classCount - table->outputCount()), query.number(0));
        for (std::size_t output = 0; output < table->outputCount(); ++output)
            logOdds << query.define("log_odds", sum(pointsInSql(query.dialect(), *table, features, output)) +
                                                    " * " + query.number(logOddsPerPoint));
        return softmax(logOdds);
    }

    QStringList operator()(const Blend* blend) const {
        std::vector<QStringList> parts(classCount);
        for (const BlendMember& member : blend->members()) {
            const QStringList own =
                probabilitiesInSql(query, member.scorer, features, classCount,
                                   inWords(MemberOfBlend{member.learner->title, title}, {}));
            for (qsizetype label = 0; label < own.size(); ++label)
                parts[label] << query.number(member.weight()) + " * " + own[label];
        }
        return forEachClass([&](ClassIndex label) { return sum(parts[label]); });
    }

    void requireFewLeaves(std::size_t leaves) const {
        const std::size_t written = classCount == 2 ? leaves : leaves * classCount;
        if (written > mostSqlLeaves)
            throw DataError(NotExportable{NotExportable::Kind::TooManyLeaves, title, written, mostSqlLeaves});
    }

    QStringList forEachClass(const std::function<QString(ClassIndex)>& write) const {
        QStringList values;
        for (std::size_t label = 0; label < classCount; ++label)
            values << write(static_cast<ClassIndex>(label));
        return values;
    }

    QString effectOf(const FeatureEffect& effect, const SqlFeature& feature) const {
        if (effect.ofLevel.empty())
            return '(' + feature.value + " - " + query.number(effect.mean) + ") * " +
                   query.number(effect.slope);
        QString cases = "CASE " + feature.value;
        for (qsizetype level = 0; level < feature.levels.size(); ++level)
            cases += " WHEN " + query.dialect().text(feature.levels[level]) + " THEN " +
                     query.number(effect.ofLevel[level]);
        return cases + " END";
    }

    /// In groups, since engines limit how deep an expression may be.
    QString sum(const QStringList& terms) const {
        constexpr qsizetype termsInAGroup = 25;
        if (terms.size() <= termsInAGroup)
            return query.define("sum", terms.isEmpty() ? query.number(0) : terms.join("\n      + "));
        QStringList groups;
        for (qsizetype first = 0; first < terms.size(); first += termsInAGroup)
            groups << sum(terms.mid(first, termsInAGroup));
        return sum(groups);
    }

    QStringList softmax(const QStringList& logOdds) const {
        const QString greatest = query.define("greatest", query.dialect().greatest(logOdds));
        QStringList odds;
        for (const QString& each : logOdds)
            odds << query.define("odds", boundedExp(query.dialect(), each + " - " + greatest));
        return sharesInSql(query, odds);
    }
};

} // namespace

QStringList probabilitiesInSql(SqlQuery& query, const Scorer& scorer, const std::vector<SqlFeature>& features,
                               std::size_t classCount, const QString& title) {
    query.beginStage("model");
    QStringList scores = std::visit(ModelWriter{query, features, classCount, title}, scorer.model->form());
    if (std::ranges::any_of(scorer.priorFactors, [](double factor) { return factor != 1; })) {
        for (qsizetype label = 0; label < scores.size(); ++label)
            scores[label] =
                query.define("corrected", scores[label] + " * " + query.number(scorer.priorFactors[label]));
        scores = sharesInSql(query, scores);
    }
    return calibrateInSql(query, scorer.calibration, scores);
}

} // namespace claimlens

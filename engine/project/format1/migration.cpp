#include "engine/project/format1/migration.h"

#include "engine/project/format1/draws.h"
#include "engine/project/format1/layouts.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace claimlens::format1 {
namespace {

constexpr std::uint8_t categoryType = 1;

/// A setting could name a column in any case, and with other spaces, dashes or underscores.
QString looseName(const QString& name) {
    return name.normalized(QString::NormalizationForm_KC)
        .simplified()
        .toCaseFolded()
        .remove(' ')
        .remove('_')
        .remove('-');
}

/// Some fields as an archive of their own, in which values can be looked up.
QByteArray translated(const Fields& fields, Reader in) {
    ArchiveWriter out;
    copyFields(fields, in, out);
    return out.finish();
}

std::size_t countPredictorsUsed(const QByteArray& preparation) {
    std::set<std::uint32_t> used;
    for (const ArchiveReader& feature : ArchiveReader(preparation).record("preparation").records("schema"))
        used.insert(feature.take<std::uint32_t>("predictor"));
    return used.size();
}

/// Copies a file in order, and keeps the few values that its layout and its draws depend on.
class Migration {
public:
    Migration(QByteArrayView contents, JobControl job) : in_(contents), job_(std::move(job)) {}

    QByteArray run() {
        copySettings();
        copy(layouts_.decisionAndLedger);
        // A recovery copy's choices end here.
        if (!in_.atEnd()) {
            out_.record("data", [&] { copyData(); });
            if (const std::size_t count = smallCount(); count > 0) {
                out_.record("plan", [&] { copyPlan(); });
                out_.records("models", count, [&](std::size_t) { copyModel(); });
            }
        }
        ArchiveReader::require(in_.atEnd());
        return out_.finish();
    }

private:
    void copy(const Fields& fields) {
        job_.throwIfCancelled();
        copyFields(fields, in_, out_);
    }

    std::size_t smallCount() { return in_.number<std::uint32_t>(); }

    template <class Value>
    std::vector<Value> copyNumbers(const char* name) {
        std::vector<Value> values = in_.numbers<Value>();
        out_(name, values);
        return values;
    }

    void copySettings() {
        out_.record("settings", [&] {
            copy(layouts_.settings);
            out_("knownModels", QStringList{"tree", "forest", "knn", "logistic"});
            values_.clear();
            for (std::size_t left = in_.count(); left > 0; --left) {
                const QString key = in_.text();
                values_[key] = in_.text();
            }
            out_("values", values_);
        });
    }

    void copyColumn() {
        Reader ahead = in_;
        const QString name = ahead.text();
        columns_.insert_or_assign(name, ahead);
        copy(layouts_.column);
        copy(ahead.number<std::uint8_t>() == categoryType ? layouts_.categories : layouts_.numbers);
    }

    void copyData() {
        copy(layouts_.sources);
        columnCount_ = smallCount();
        out_.records("columns", columnCount_, [&](std::size_t) { copyColumn(); });
    }

    void copyPlan() {
        copySettings();
        out_.write("converted");
        out_.writeList(columnCount_, [&](std::size_t) {
            in_.flag() ? out_.writeRecord([&] { copyColumn(); }) : out_.write(std::nullopt);
        });
        copy(layouts_.uses);
        out_.record("outcome", [&] {
            copy(layouts_.outcomeStart);
            labels_ = copyNumbers<std::uint8_t>("labels");
            copy(layouts_.outcomeEnd);
        });
        out_.record("split", [&] {
            training_ = copyNumbers<std::uint32_t>("training");
            copyNumbers<std::uint32_t>("validation");
            copyNumbers<std::uint32_t>("test");
        });
        predictorsUsed_ = countPredictorsUsed(translated(layouts_.preparation, in_));
        copy(layouts_.preparation);
        if (predictorsUsed_ > 0)
            writeDraws();
    }

    template <class Value>
    std::vector<Value> ofTraining(const std::vector<Value>& values) const {
        std::vector<Value> chosen;
        chosen.reserve(training_.size());
        for (const std::uint32_t row : training_) {
            ArchiveReader::require(row < values.size());
            chosen.push_back(values[row]);
        }
        return chosen;
    }

    /// A category gives its codes. NaN where missing.
    std::vector<double> splitColumnValues() {
        const QString name = values_["split.column"];
        auto found = columns_.find(name);
        if (found == columns_.end())
            found = std::ranges::find_if(
                columns_, [&](const auto& entry) { return looseName(entry.first) == looseName(name); });
        ArchiveReader::require(found != columns_.end());
        Reader column = found->second;
        if (column.number<std::uint8_t>() != categoryType)
            return ofTraining(column.numbers<double>());
        column.texts();
        std::vector<double> values;
        for (const std::int32_t code : ofTraining(column.numbers<std::int32_t>()))
            values.push_back(code < 0 ? std::nan("") : code);
        return values;
    }

    void writeDraws() {
        constexpr std::size_t mostFolds = 50;
        const std::size_t folds = values_["split.folds"].toUInt();
        ArchiveReader::require(folds >= 2 && folds <= mostFolds);
        const std::uint64_t seed = values_["seed"].toInt();
        const std::vector<std::uint8_t> labels = ofTraining(labels_);
        out_.record("folds", [&] {
            const QString method = values_["split.method"];
            if (method == "group") {
                out_("kind", method);
                out_("blockOf", groupBlocks(splitColumnValues(), folds, seed));
            } else if (method == "time") {
                const std::vector<double> times = splitColumnValues();
                ArchiveReader::require(
                    std::ranges::none_of(times, [](double time) { return std::isnan(time); }));
                out_("kind", method);
                out_("blockOf", timeBlocks(times, folds));
            } else {
                out_("kind", QString("stratified"));
                out_("blockOf", stratifiedBlocks(labels, folds, seed));
            }
        });
        const QString resampling = values_["prepare.imbalance"];
        if (resampling == "undersample" || resampling == "oversample")
            out_("resampledRows", resampledRows(labels, resampling == "oversample", seed));
    }

    void copyFitted(const QString& learner) {
        const auto found = layouts_.fitted.find(learner);
        ArchiveReader::require(found != layouts_.fitted.end());
        const Reader start = in_;
        copy(found->second);
        if (learner == "forest")
            copyTrees(translated(found->second, start));
    }

    void copyTrees(const QByteArray& forestHead) {
        const ArchiveReader options = ArchiveReader(forestHead).record("options");
        const auto trees = options.take<std::size_t>("trees");
        out_.write("trees");
        out_.writeList(trees, [&](std::size_t) { layouts_.forestTree(in_, out_); });
        const QString method = values_["split.method"];
        if (method != "group" && method != "time" && values_["prepare.imbalance"] == "none")
            out_("judged",
                 judgedSamples(
                     {trees, options.take<std::uint64_t>("seed"), training_.size(), predictorsUsed_}, job_));
    }

    void copyModel() {
        const QString name = in_.text();
        out_("name", name);
        copy(layouts_.modelHead);
        if (const bool isFitted = in_.flag(); isFitted) {
            out_.record("model", [&] { copyFitted(name.trimmed().toLower()); });
            copyNumbers<double>("priorFactors");
        }
        copy(layouts_.calibrationAndScores);
        if (in_.flag())
            copy({{"uncalibrated", layouts_.scores}});
        if (!copyNumbers<std::uint32_t>("heldOutRows").empty())
            copy({{"heldOut", layouts_.scores}});
    }

    Reader in_;
    JobControl job_;
    ArchiveWriter out_;
    Layouts layouts_;
    /// Of the settings that were read last, which in the end are the plan's.
    std::map<QString, QString> values_;
    /// By name, each column's bytes from its type on. A converted column replaces the one that was read.
    std::map<QString, Reader> columns_;
    std::size_t columnCount_ = 0;
    std::size_t predictorsUsed_ = 0;
    std::vector<std::uint8_t> labels_;
    std::vector<std::uint32_t> training_;
};

} // namespace

QByteArray migrate(QByteArrayView contents, const JobControl& job) {
    return Migration(contents, job).run();
}

} // namespace claimlens::format1

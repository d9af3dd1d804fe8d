#include "engine/export/model_file.h"
#include "engine/project/envelope.h"
#include "engine/project/project_file.h"
#include "engine/study/judged_rows.h"
#include "engine/study/training.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

#include <QCborArray>
#include <QCborMap>
#include <QDirIterator>
#include <QtEndian>

using namespace claimlens;
using namespace claimlens::testing;

/// The synthetic projects of format 2 that scripts/keep-project has saved.
class KeptProjectsTest : public QObject {
    Q_OBJECT

    /// A file's contents, taken apart as docs/project-file.md describes.
    struct Contents {
        explicit Contents(const QByteArray& bytes)
            : arrays(bytes.first(qFromLittleEndian<qint64>(bytes.last(8).constData()))),
              record(QCborValue::fromCbor(bytes.sliced(arrays.size()).chopped(8))) {}

        QCborValue resolved(const QCborValue& value) const {
            const QCborArray place = value.taggedValue().toArray();
            return value.isTag() ? arrays.sliced(place.at(0).toInteger(), place.at(1).toInteger()) : value;
        }

        QByteArray arrays;
        QCborValue record;
    };

    /// A reader skips a name that it does not know, so a renamed field would be lost without a sound.
    struct LossSearch {
        const Contents& before;
        const Contents& after;
        QStringList lost{};

        void compare(const QCborValue& was, const QCborValue& is, const QString& path) {
            if (was.isMap()) {
                // A note is its kind and values. Its text is worded afresh, for versions that lack the kind.
                const bool isKnownNote =
                    path.endsWith("/fact") && was.toMap().contains(QLatin1String("kind"));
                for (const QCborValue& key : was.toMap().keys())
                    if (!isKnownNote || key.toString() != "text")
                        compare(was.toMap().value(key), is.toMap().value(key),
                                path + '/' + key.toVariant().toString());
            } else if (was.isArray()) {
                for (qsizetype index = 0; index < was.toArray().size(); ++index)
                    compare(was[index], is[index], path + '/' + QString::number(index));
            } else if (before.resolved(was).toCbor() != after.resolved(is).toCbor()) {
                lost << path;
            }
        }
    };

private Q_SLOTS:
    void eachOpensWholeAndScoresAsItDid_data() {
        QTest::addColumn<QString>("path");
        const QString folder = sourcePath("tests/engine/project/format2/");
        QDirIterator files(folder, {"*.claimlens"}, QDir::Files, QDirIterator::Subdirectories);
        QVERIFY(files.hasNext());
        while (files.hasNext()) {
            const QString path = files.next();
            QTest::newRow(qPrintable(path.sliced(folder.size()))) << path;
        }
    }

    void eachOpensWholeAndScoresAsItDid() {
        QFETCH(QString, path);
        const Study study = loadProject(path);
        QVERIFY(!study.results.isEmpty());
        const StudyPlan& plan = *study.results.plan;
        QVERIFY(study.settings == plan.settings);
        QCOMPARE(std::ssize(study.results.models), modelNamesOf(plan).size());
        // Under cross-validation the saved scores are those of the folds' models, which are not kept.
        const bool keptModelsScored = judgedOn(plan) != JudgedOn::OtherFolds;
        for (const ModelResultPointer& model : study.results.models) {
            const Scores scores = scoreRows(plan, *model, plan.table, plan.split.validation);
            QCOMPARE(scores.values.size(), model->assessed.scores().values.size());
            for (std::size_t index = 0; keptModelsScored && index < scores.values.size(); ++index)
                COMPARE_NEAR(scores.values[index], model->assessed.scores().values[index], 1e-12);
        }

        const Contents before(openEnvelope(fileContents(path)));
        const Contents after(encodeStudy(study));
        LossSearch search{before, after};
        search.compare(before.record, after.record, {});
        QCOMPARE(search.lost.join(' '), QString());
    }

    void aKeptModelFileScoresAsItsProjectDid() {
        const QString name = sourcePath("tests/engine/project/format2/0.2.0/revealed.");
        const StudyResults results = loadProject(name + "claimlens").results;
        const ScoredClaims& assessed = results.models[results.indexOf("boost")]->assessed;
        const Scores scores = loadModelFile(name + modelSuffix)
                                  .judge(results.plan->table.select(assessed.rows()), Rationing::Off)
                                  .scores;
        QCOMPARE(scores.values.size(), assessed.scores().values.size());
        for (std::size_t index = 0; index < scores.values.size(); ++index)
            COMPARE_NEAR(scores.values[index], assessed.scores().values[index], 1e-12);
    }
};

CLAIMLENS_TEST(KeptProjectsTest)
#include "kept_projects_test.moc"

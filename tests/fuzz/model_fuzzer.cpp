#include "engine/core/output_file.h"
#include "engine/export/model_file.h"
#include "engine/export/sql/sql_export.h"
#include "engine/pipeline/score_file.h"
#include "engine/project/envelope.h"
#include "engine/study/study_pipeline.h"
#include "engine/table/table_writer.h"
#include "tests/fuzz/small_studies.h"

#include <QFile>
#include <QTemporaryDir>

#include <numeric>

// The model file's reader behind the checksum, and then scoring and SQL. An input's first byte picks one of
// the models that are trained at the start, and the rest is a list of edits to its file.

using namespace claimlens;

namespace {

QString scratchPath(const QString& name) {
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

void useSteps(Study& study) {
    study.settings.steps = {{FormulaStep{"per_witness", "credit_score / (witnesses + 1)"}},
                            {FilterStep{"witnesses < 9"}}};
}

std::vector<QByteArray> contentsOfModelFiles() {
    std::vector<QByteArray> contents;
    const QString path = scratchPath("whole");
    for (const auto edit : {useSteps, testing::useThreeClasses, testing::useRarerChoices}) {
        const Study study = testing::smallStudy(edit);
        for (std::size_t model = 0; model < study.results.models.size(); ++model) {
            try {
                saveModelFile(path, pipelineOf(study, model));
            } catch (const DataError&) {
                // The neighbours, and a blend that has them, have no model file.
                continue;
            }
            if (QFile file(path); file.open(QIODevice::ReadOnly))
                contents.push_back(openEnvelope(file.readAll(), {}, modelSignature));
        }
    }
    return contents;
}

QString writeNewClaims() {
    const Table claims = sampleClaims(12, 2);
    std::vector<RowIndex> rows(claims.rowCount());
    std::iota(rows.begin(), rows.end(), RowIndex{0});
    writeTable(scratchPath("new.csv"), claims, rows);
    return scratchPath("new.csv");
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::vector<QByteArray> models = contentsOfModelFiles();
    static const ScoringRequest request{.input = writeNewClaims(),
                                        .output = scratchPath("scored.csv"),
                                        .onChanges = OnChanges::Accept,
                                        .reasonCount = 2};
    if (size == 0)
        return 0;
    const QByteArray contents = testing::edited(models[data[0] % models.size()], {data + 1, size - 1});
    const QString path = scratchPath("edited");
    writeFileAtomically(path, sealEnvelope(contents, {}, modelSignature));
    try {
        const FittedPipeline pipeline = loadModelFile(path);
        scoreFile(pipeline, request);
        sqlOf(pipeline, {.table = "claims"});
    } catch (const Error&) {
        return 0;
    }
    return 0;
}

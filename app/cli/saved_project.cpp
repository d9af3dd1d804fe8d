#include "saved_project.h"

#include "engine/export/model_file.h"
#include "engine/project/project_file.h"

namespace claimlens {

Study trainedProjectOf(const QCommandLineParser& parser, const Console& console) {
    const QString path = parser.positionalArguments().first();
    if (isModelFile(path))
        throw DataError(
            QString("%1 is a model file, which holds no results. Give the project that it was exported from.")
                .arg(path));
    Study study = loadProject(path);
    if (study.results.isEmpty())
        throw DataError(QString("%1 has no trained model. Open it, train, and save it again.").arg(path));
    if (study.results.plan->settings != study.settings)
        console.err
            << "Warning: the settings were changed after training. The models are used as they were trained."
            << Qt::endl;
    return study;
}

std::size_t modelNamedBy(const QCommandLineParser& parser, const Study& study) {
    return parser.isSet("model") ? study.results.indexOf(parser.value("model")) : study.defaultModel();
}

} // namespace claimlens

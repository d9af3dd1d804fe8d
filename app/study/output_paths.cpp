#include "app/study/output_paths.h"

#include "app/cli/study_outputs.h"
#include "engine/study/project/project_file.h"

namespace claimlens {

QStringList sourcePathsOf(const StudyData& data) {
    QStringList paths{data.source.path, data.second ? data.second->source.path : QString()};
    paths.removeAll(QString());
    return paths;
}

void checkResultPath(const QString& path, const StudyData& data, const QStringList& inputs) {
    checkOutputPath(path, sourcePathsOf(data) + inputs);
    if (isProjectFile(path))
        throw UsageError(QString("%1 is a project, and would be lost. Choose another name.").arg(path));
}

} // namespace claimlens

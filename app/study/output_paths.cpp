#include "app/study/output_paths.h"

#include "engine/project/project_file.h"

#include <QDir>
#include <QFileInfo>

namespace claimlens {

QStringList sourcePathsOf(const StudyData& data) {
    QStringList paths{data.source.path, data.second ? data.second->source.path : QString()};
    paths.removeAll(QString());
    return paths;
}

QStringList stepPathsOf(const Study& study) {
    QStringList paths;
    for (const StepFile& file : study.stepFiles())
        paths << file.path;
    return paths;
}

void checkOutputPath(const QString& path, const QStringList& inputs) {
    const QFileInfo output(path);
    for (const QString& input : inputs)
        if (output.exists() && output == QFileInfo(input))
            throw UsageError(QString("%1 is being read, so it cannot also be written.").arg(path));
    if (!output.dir().exists())
        throw DataError(QString("Cannot write %1: there is no folder %2.").arg(path, output.path()));
    if (output.isDir())
        throw DataError(QString("Cannot write %1: it is a folder.").arg(path));
}

void checkProjectPath(const QString& path, const QStringList& inputs) {
    checkOutputPath(path, inputs);
    if (const QFileInfo file(path); file.isFile() && file.size() > 0 && !isProjectFile(path))
        throw UsageError(QString("%1 is not a project, and would be lost. Choose another name.").arg(path));
}

void checkResultPath(const QString& path, const StudyData& data, const QStringList& inputs) {
    checkOutputPath(path, sourcePathsOf(data) + inputs);
    if (isProjectFile(path))
        throw UsageError(QString("%1 is a project, and would be lost. Choose another name.").arg(path));
}

} // namespace claimlens

#include "engine/study/study_data.h"

#include "engine/prepare/split.h"

#include <QFileInfo>

namespace claimlens {
namespace {

Table firstFileOf(const StudyData& data) {
    if (!data.second)
        return data.table;
    auto columns = data.table.columns();
    const auto rows = std::ranges::count(columns.back()->codes(), 0);
    columns.pop_back();
    return Table(std::move(columns)).select(allRows(rows));
}

} // namespace

StudyData StudyData::read(const QString& path, const ImportOptions& options, const JobControl& job) {
    ImportResult result = readTable(path, options, job);
    return {std::move(result.table), {QFileInfo(path).absoluteFilePath(), options, std::move(result.report)}};
}

StudyData StudyData::withSecondFile(const QString& path, SecondFileUse use, const JobControl& job) const {
    const StudyData other = read(path, source.options, job);
    return {claimlens::withSecondFile(firstFileOf(*this), other.table, use), source,
            SecondFile{other.source, use}};
}

Settings StudyData::splitByFile(Settings settings) const {
    return settings.set(splitMethodSetting, "column").set(splitColumnSetting, table.columns().back()->name());
}

QString StudyData::name() const {
    return source.path.isEmpty() ? "Synthetic sample claims" : QFileInfo(source.path).fileName();
}

} // namespace claimlens

#include "engine/table/read/workbook/workbook.h"
#include "engine/table/read/faults.h"

#include <QDir>

#include <map>

namespace claimlens::reading {
namespace {

struct Relation {
    /// The last word of its type, such as "worksheet".
    QString kind;
    QString part;
};

QString textOf(const XmlTag& tag, std::string_view attribute) {
    return QString::fromUtf8(tag.value(attribute));
}

/// By identifier, the parts that `part` refers to. The package's own name is empty.
std::map<QString, Relation> readRelations(const Package& package, const QString& part,
                                          const JobControl& job) {
    const QString folder = part.left(part.lastIndexOf('/') + 1);
    const QString list = folder + "_rels/" + part.mid(folder.size()) + ".rels";
    std::map<QString, Relation> relations;
    if (!package.has(list))
        return relations;
    const auto addRelation = [&](const XmlTag& tag) {
        const QString target = textOf(tag, "Target");
        relations[textOf(tag, "Id")] = {
            textOf(tag, "Type").section('/', -1),
            QDir::cleanPath(target.startsWith('/') ? target.mid(1) : folder + target)};
    };
    package.readPart(list, job, {addRelation});
    return relations;
}

QString partOfKind(const std::map<QString, Relation>& relations, const QString& kind) {
    for (const auto& entry : relations)
        if (entry.second.kind == kind)
            return entry.second.part;
    return {};
}

std::vector<NumberFormat> readStyles(const Package& package, const QString& part, const JobControl& job) {
    std::map<int, NumberFormat> custom;
    std::vector<NumberFormat> styles;
    // Other lists have elements of the same names.
    std::string list;
    const auto start = [&](const XmlTag& tag) {
        const int id = textOf(tag, "numFmtId").toInt();
        if (tag.name == "numFmts" || tag.name == "cellXfs")
            list = tag.name;
        else if (list == "numFmts" && tag.name == "numFmt")
            custom[id] = NumberFormat(textOf(tag, "formatCode"));
        else if (list == "cellXfs" && tag.name == "xf")
            styles.push_back(custom.contains(id) ? custom[id] : NumberFormat::builtIn(id));
    };
    const auto end = [&](std::string_view name, std::string_view /*text*/) {
        if (name == list)
            list.clear();
    };
    package.readPart(part, job, {start, end});
    return styles;
}

std::vector<std::string> readSharedTexts(const Package& package, const QString& part, const JobControl& job) {
    std::vector<std::string> texts;
    RichText rich;
    const auto end = [&](std::string_view name, std::string_view text) {
        rich.end(name, text);
        if (name == "si")
            texts.push_back(rich.text());
    };
    package.readPart(part, job, {[&](const XmlTag& tag) { rich.start(tag); }, end});
    return texts;
}

} // namespace

std::string withoutEscapes(std::string_view text) {
    if (text.find("_x") == text.npos)
        return std::string(text);
    QString wide = QString::fromUtf8(text);
    for (qsizetype at = wide.indexOf("_x"); at >= 0 && at + 7 <= wide.size();
         at = wide.indexOf("_x", at + 1)) {
        bool isHex = false;
        const char16_t code = QStringView(wide).mid(at + 2, 4).toUShort(&isHex, 16);
        if (isHex && wide[at + 6] == '_')
            wide.replace(at, 7, QChar(code));
    }
    return wide.toStdString();
}

void RichText::start(const XmlTag& tag) {
    if (tag.name == "si" || tag.name == "is")
        runs_.clear();
    isInGuide_ |= tag.name == "rPh";
}

void RichText::end(std::string_view name, std::string_view text) {
    if (name == "t" && !isInGuide_)
        runs_ += text;
    isInGuide_ &= name != "rPh";
}

Workbook readWorkbook(const Package& package, const JobControl& job) {
    const JobControl quiet = job.withoutProgress();
    const QString mainPart = partOfKind(readRelations(package, {}, quiet), "officeDocument");
    if (mainPart.endsWith(".bin") || package.has("content.xml"))
        throw DataError(ReadingFault::OtherWorkbook);
    if (mainPart.isEmpty())
        throw DataError(ReadingFault::NoSheets);
    const std::map<QString, Relation> relations = readRelations(package, mainPart, quiet);

    Workbook workbook;
    const auto start = [&](const XmlTag& tag) {
        const auto isOn = [&](const char* name) {
            return tag.value(name) == "1" || tag.value(name) == "true";
        };
        workbook.countsFrom1904 |= isOn("date1904");
        workbook.awaitsCalculation |= isOn("fullCalcOnLoad");
        const auto relation = relations.find(textOf(tag, "id"));
        if (tag.name == "sheet" && relation != relations.end() && relation->second.kind == "worksheet")
            workbook.sheets.push_back({textOf(tag, "name"), relation->second.part,
                                       tag.value("state").ends_with("idden"),
                                       package.unpackedSize(relation->second.part)});
    };
    package.readPart(mainPart, quiet, {start});

    if (const QString part = partOfKind(relations, "styles"); package.has(part))
        workbook.styles = readStyles(package, part, quiet);
    if (const QString part = partOfKind(relations, "sharedStrings"); package.has(part))
        workbook.sharedTexts = readSharedTexts(package, part, job);
    return workbook;
}

} // namespace claimlens::reading

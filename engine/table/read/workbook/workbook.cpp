#include "engine/table/read/workbook/workbook.h"

#include <QDir>
#include <QRegularExpression>

#include <map>

namespace claimlens::reading {
namespace {

struct Relation {
    /// The last word of its type, such as "worksheet".
    QString kind;
    QString part;
};

/// By identifier, the parts that `part` refers to. The package's own name is empty.
std::map<QString, Relation> readRelations(const Package& package, const QString& part,
                                          const JobControl& job) {
    const QString folder = part.left(part.lastIndexOf('/') + 1);
    const QString list = folder + "_rels/" + part.mid(folder.size()) + ".rels";
    std::map<QString, Relation> relations;
    if (!package.has(list))
        return relations;
    package.readPart(list, job, [&](QXmlStreamReader& xml) {
        const QXmlStreamAttributes attributes = xml.attributes();
        const QString target = attributes.value("Target").toString();
        relations[attributes.value("Id").toString()] = {
            attributes.value("Type").toString().section('/', -1),
            QDir::cleanPath(target.startsWith('/') ? target.mid(1) : folder + target)};
    });
    return relations;
}

QString partOfKind(const std::map<QString, Relation>& relations, const QString& kind) {
    for (const auto& entry : relations)
        if (entry.second.kind == kind)
            return entry.second.part;
    return {};
}

CellStyle styleOfFormat(QString code) {
    // Quoted and escaped text, colours and conditions say nothing of the value. [h] is a count of hours.
    static const QRegularExpression literal(R"("[^"]*"|[\\_*].|\[[^\]]*\]|general)");
    code = code.left(255).toLower();
    if (code.contains("[h") || code.contains("[m]") || code.contains("[mm]"))
        return {};
    if (code.size() > 1 && code.count('0') == code.size())
        return {CellStyle::Shows::Number, static_cast<int>(code.size())};
    code.remove(literal);
    const bool hasTime = code.contains('h') || code.contains('s');
    if (code.contains('y') || code.contains('d') || (code.contains('m') && !hasTime))
        return {CellStyle::Shows::Date};
    return {hasTime ? CellStyle::Shows::TimeOfDay : CellStyle::Shows::Number};
}

/// The formats that ECMA-376 numbers and a workbook does not spell out.
CellStyle builtInStyle(int id) {
    if ((id >= 18 && id <= 21) || id == 32 || id == 33 || id == 45 || id == 47)
        return {CellStyle::Shows::TimeOfDay};
    const bool isDate = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
    return {isDate ? CellStyle::Shows::Date : CellStyle::Shows::Number};
}

std::vector<CellStyle> readStyles(const Package& package, const QString& part, const JobControl& job) {
    std::map<int, CellStyle> custom;
    std::vector<CellStyle> styles;
    package.readPart(part, job, [&](QXmlStreamReader& xml) {
        const bool isFormats = xml.name() == u"numFmts";
        if (!isFormats && xml.name() != u"cellXfs")
            return;
        for (; xml.readNextStartElement(); xml.skipCurrentElement()) {
            const int id = xml.attributes().value("numFmtId").toInt();
            if (isFormats)
                custom[id] = styleOfFormat(xml.attributes().value("formatCode").toString());
            else
                styles.push_back(custom.contains(id) ? custom[id] : builtInStyle(id));
        }
    });
    return styles;
}

/// Excel writes characters that XML cannot hold as _x000D_.
QString withoutEscapes(QString text) {
    for (qsizetype at = text.indexOf("_x"); at >= 0 && at + 7 <= text.size();
         at = text.indexOf("_x", at + 1)) {
        bool isHex = false;
        const char16_t code = QStringView(text).mid(at + 2, 4).toUShort(&isHex, 16);
        if (isHex && text[at + 6] == '_')
            text.replace(at, 7, QChar(code));
    }
    return text;
}

} // namespace

QString readRichText(QXmlStreamReader& xml) {
    QString text;
    for (int depth = 1; depth > 0 && !xml.atEnd();) {
        if (!xml.readNextStartElement())
            --depth;
        else if (xml.name() == u"t")
            text += xml.readElementText();
        else if (xml.name() == u"r")
            ++depth;
        else
            xml.skipCurrentElement();
    }
    return withoutEscapes(std::move(text));
}

Workbook readWorkbook(const Package& package, const JobControl& job) {
    const JobControl quiet = job.withoutProgress();
    const QString mainPart = partOfKind(readRelations(package, {}, quiet), "officeDocument");
    if (mainPart.endsWith(".bin") || package.has("content.xml"))
        throw DataError(
            "The file is an .xlsb or .ods workbook. Open it in a spreadsheet and save it as .xlsx "
            "or CSV.");
    if (mainPart.isEmpty())
        throw DataError("The file is a zip archive, not an .xlsx workbook. Unpack it first.");
    const std::map<QString, Relation> relations = readRelations(package, mainPart, quiet);

    Workbook workbook;
    package.readPart(mainPart, quiet, [&](QXmlStreamReader& xml) {
        const QXmlStreamAttributes attributes = xml.attributes();
        if (attributes.value("date1904") == u"1" || attributes.value("date1904") == u"true")
            workbook.countsFrom1904 = true;
        if (xml.name() != u"sheet")
            return;
        for (const QXmlStreamAttribute& attribute : attributes) {
            const auto relation = relations.find(attribute.value().toString());
            if (attribute.name() == u"id" && relation != relations.end() &&
                relation->second.kind == "worksheet")
                workbook.sheets.push_back({attributes.value("name").toString(), relation->second.part,
                                           attributes.value("state").endsWith(u"idden")});
        }
    });
    if (workbook.sheets.empty())
        throw DataError("The file is an Office document with no sheet of cells.");
    if (const QString part = partOfKind(relations, "styles"); package.has(part))
        workbook.styles = readStyles(package, part, quiet);
    if (const QString part = partOfKind(relations, "sharedStrings"); package.has(part))
        package.readPart(part, job, [&](QXmlStreamReader& xml) {
            if (xml.name() == u"si")
                workbook.sharedTexts.push_back(readRichText(xml).toStdString());
        });
    return workbook;
}

} // namespace claimlens::reading

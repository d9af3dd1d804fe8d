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

std::vector<NumberFormat> readStyles(const Package& package, const QString& part, const JobControl& job) {
    std::map<int, NumberFormat> custom;
    std::vector<NumberFormat> styles;
    package.readPart(part, job, [&](QXmlStreamReader& xml) {
        const bool isFormats = xml.name() == u"numFmts";
        if (!isFormats && xml.name() != u"cellXfs")
            return;
        for (; xml.readNextStartElement(); xml.skipCurrentElement()) {
            const int id = xml.attributes().value("numFmtId").toInt();
            if (isFormats)
                custom[id] = NumberFormat(xml.attributes().value("formatCode").toString());
            else
                styles.push_back(custom.contains(id) ? custom[id] : NumberFormat::builtIn(id));
        }
    });
    return styles;
}

} // namespace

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
        throw DataError(ReadingFault::OtherWorkbook);
    if (mainPart.isEmpty())
        throw DataError(ReadingFault::NoSheets);
    const std::map<QString, Relation> relations = readRelations(package, mainPart, quiet);

    Workbook workbook;
    package.readPart(mainPart, quiet, [&](QXmlStreamReader& xml) {
        const QXmlStreamAttributes attributes = xml.attributes();
        const auto isOn = [&](const char* name) {
            return attributes.value(name) == u"1" || attributes.value(name) == u"true";
        };
        workbook.countsFrom1904 |= isOn("date1904");
        workbook.awaitsCalculation |= isOn("fullCalcOnLoad");
        if (xml.name() != u"sheet")
            return;
        for (const QXmlStreamAttribute& attribute : attributes) {
            const auto relation = relations.find(attribute.value().toString());
            if (attribute.name() == u"id" && relation != relations.end() &&
                relation->second.kind == "worksheet")
                workbook.sheets.push_back({attributes.value("name").toString(), relation->second.part,
                                           attributes.value("state").endsWith(u"idden"),
                                           package.unpackedSize(relation->second.part)});
        }
    });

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

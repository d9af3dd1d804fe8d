#include "tests/engine/table/read/workbook_files.h"

#include <zip.h>

#include <QFile>

#include <map>

namespace claimlens::testing {
QByteArray zipOf(const std::map<QByteArray, QByteArray>& files) {
    zip_source_t* const buffer = zip_source_buffer_create(nullptr, 0, 0, nullptr);
    zip_source_keep(buffer);
    zip_t* const archive = zip_open_from_source(buffer, ZIP_TRUNCATE, nullptr);
    for (const auto& [name, contents] : files)
        zip_file_add(archive, name, zip_source_buffer(archive, contents.constData(), contents.size(), 0), 0);
    zip_close(archive);
    zip_stat_t status;
    zip_source_stat(buffer, &status);
    QByteArray bytes(static_cast<qsizetype>(status.size), '\0');
    zip_source_open(buffer);
    zip_source_read(buffer, bytes.data(), status.size);
    zip_source_close(buffer);
    zip_source_free(buffer);
    return bytes;
}

namespace {

QByteArray relationTo(const QByteArray& kind, const QByteArray& target) {
    return "<Relationship Id='" + target + "' Target='" + target +
           "' Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/" + kind + "'/>";
}

} // namespace

QByteArray workbookBytes(const WorkbookParts& parts) {
    std::map<QByteArray, QByteArray> files;
    QByteArray relations = relationTo("styles", "styles.xml") + relationTo("sharedStrings", "/xl/texts.xml");
    QByteArray sheets;
    for (const WorkbookParts::Sheet& sheet : parts.sheets) {
        const QByteArray part = "sheet" + QByteArray::number(files.size()) + ".xml";
        files["xl/" + part] = "<worksheet><sheetData>" + sheet.rows + "</sheetData></worksheet>";
        relations += relationTo("worksheet", part);
        sheets += "<sheet name='" + sheet.name + "' state='" + sheet.state + "' r:id='" + part + "'/>";
    }
    files["_rels/.rels"] =
        "<Relationships>" + relationTo("officeDocument", "xl/workbook.xml") + "</Relationships>";
    files["xl/_rels/workbook.xml.rels"] = "<Relationships>" + relations + "</Relationships>";
    files["xl/workbook.xml"] =
        "<workbook xmlns:r='r'>" + parts.properties + "<sheets>" + sheets + "</sheets></workbook>";
    files["xl/styles.xml"] = "<styleSheet>" + parts.styles + "</styleSheet>";
    files["xl/texts.xml"] = "<sst>" + parts.sharedTexts + "</sst>";
    return zipOf(files);
}

QString sheetXmlOf(const QString& path) {
    zip_t* const book = zip_open(QFile::encodeName(path).constData(), ZIP_RDONLY, nullptr);
    if (book == nullptr)
        return {};
    zip_file_t* const sheet = zip_fopen(book, "xl/worksheets/sheet1.xml", 0);
    QByteArray xml(1 << 16, '\0');
    xml.resize(zip_fread(sheet, xml.data(), xml.size()));
    zip_fclose(sheet);
    zip_discard(book);
    return QString::fromUtf8(xml);
}

} // namespace claimlens::testing

#pragma once

#include <QByteArray>
#include <QString>

#include <map>
#include <vector>

namespace claimlens::testing {

/// The XML inside the root element of each part of a workbook.
struct WorkbookParts {
    struct Sheet {
        QByteArray name;
        QByteArray rows;
        QByteArray state = "visible";
    };
    std::vector<Sheet> sheets;
    QByteArray sharedTexts = {};
    QByteArray styles = {};
    QByteArray properties = {};
};

QByteArray zipOf(const std::map<QByteArray, QByteArray>& files);
QByteArray workbookBytes(const WorkbookParts& parts);
/// The start of a workbook's first sheet.
QString sheetXmlOf(const QString& path);

} // namespace claimlens::testing

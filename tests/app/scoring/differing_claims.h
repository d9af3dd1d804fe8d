#pragma once

#include "tests/support/test_files.h"

#include <QStringList>

#include <functional>

// The files in cases/ are synthetic. base.csv has 3,000 claims and new.csv 80, with the columns amount, age,
// prior, lawyer, region and y. Version 0.1.0 saved km-format1.claimlens, of claims whose amounts are in km.

namespace claimlens::testing {

/// Writes a cell in another way.
using Respelling = std::function<QString(const QString& cell)>;

inline QString scoringCase(const QString& name) {
    return sourcePath("tests/app/scoring/cases/" + name);
}

/// A copy of a case with one column respelt, and with its first `rows` rows if that is given.
inline QString respeltCase(const QString& name, const QString& column, const Respelling& respell,
                           qsizetype rows = -1) {
    const QStringList lines = QString::fromUtf8(fileContents(scoringCase(name))).trimmed().split('\n');
    const qsizetype place = lines.front().split(',').indexOf(column);
    QString text = lines.front() + '\n';
    for (const QString& line : lines.mid(1, rows)) {
        QStringList cells = line.split(',');
        if (respell)
            cells[place] = respell(cells[place]);
        if (cells[place].contains(','))
            cells[place] = '"' + cells[place] + '"';
        text += cells.join(',') + '\n';
    }
    return writeScratchFile("respelt-" + name, text.toUtf8());
}

} // namespace claimlens::testing

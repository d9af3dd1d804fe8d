#include "engine/core/text.h"
#include "engine/table/read/import_report.h"

namespace claimlens {
namespace {

QString describeSeparator(char separator) {
    switch (separator) {
    case ',':
        return "commas";
    case ';':
        return "semicolons";
    case '\t':
        return "tabs";
    case '|':
        return "bars";
    case alignedSpaces:
        return "spaces";
    default:
        return quoted(QString(QChar::fromLatin1(separator)));
    }
}

/// The phrases that a note's values make.
class NotePhrases {
public:
    using Example = ImportNote::Example;
    using Kind = ImportNote::Kind;

    NotePhrases(const ImportNote& note, const Wording& wording) : note_(note), wording_(wording) {}

    /// Empty for a note about one column.
    QString aboutTable() const {
        const QString rows = counted(note_.count, "row");
        switch (note_.kind) {
        case Kind::RowsSetAside:
            return wording_.say(
                "Set aside %1 of titles, totals, notes or further names: %2. The first is %3.", rows, lines(),
                quoted(note_.texts.value(0)));
        case Kind::BlankRows:
            return wording_.say("Skipped %1: %2.", counted(note_.count, "blank row"), lines());
        case Kind::ShortRows:
            return wording_.say(
                "Found %1 with too few cells: %2. The cells left out, up to column %3, were read as missing.",
                rows, lines(), note_.texts.value(0));
        case Kind::RowsInsideCell:
            return wording_.say(
                "Found %1 with what look like whole rows inside: %2. A quote may have been left open.",
                counted(note_.count, "quoted cell"), lines());
        case Kind::TotalsKept:
            return wording_.say(
                "Kept %1 with a label such as %2 on %3 as data, since a subtotal would add up the rows "
                "beside it. Import options, or --drop-totals, can set such rows aside.",
                rows, quoted(note_.texts.value(0)), place(note_.line));
        case Kind::NamesJoined:
            return wording_.say("The names have two levels, on %1 and the next, and were joined.",
                                place(note_.line));
        case Kind::NoHeader:
            return "The file has no row of names, so its columns are column_1, column_2 and so on.";
        case Kind::UnnamedColumnsLeftOut:
            return wording_.say("Left out %1 with no name and no values.", counted(note_.count, "column"));
        case Kind::ColumnRenamed:
            return wording_.say("Column %1 %2, and is now %3.", QString::number(note_.count),
                                note_.texts.isEmpty() ? "has no name" : "repeats a name",
                                quoted(note_.column));
        case Kind::OtherSheets:
            return wording_.say("Read the sheet %1. The workbook also has %2.", quoted(note_.texts.value(0)),
                                listed(note_.texts.mid(1)));
        default:
            return {};
        }
    }

    /// What follows "In column ..., ".
    QString aboutColumn() const {
        const QString firstCell = note_.examples.empty() ? QString() : located(note_.examples.front());
        const bool isOne = note_.examples.size() == 1;
        const QString cells = each([](const Example& example) {
            return quoted(example.text) + " (" + counted(example.count, "cell") + ')';
        });
        const QString meanings = each([](const Example& example) { return example.meanings.value(0); });
        switch (note_.kind) {
        case Kind::MissingMarkers:
            return cells + (isOne ? " means missing." : " mean missing.");
        case Kind::MissingCodes:
            return cells + (isOne ? " was read as a code for missing." : " were read as codes for missing.") +
                   " Import options, or --missing, can change that.";
        case Kind::Bounds:
            return cells + (isOne ? " was read as " : " were read as ") + meanings +
                   ". Import options, or --missing, can change that.";
        case Kind::MarkerIsLevel:
            return quoted(note_.texts.value(0)) + " is a level like the others, and not missing.";
        case Kind::StrayValues:
            return wording_.say(
                "%1 not a %2, and read as missing: %3.", counted(note_.count, "cell is", "cells are"),
                typeName(note_.type),
                each([this](const Example& example) { return located(example); }, note_.count));
        case Kind::Uncalculated:
            return wording_.say(
                "%1 never calculated, and read as missing, the first on %2. Open the workbook in a "
                "spreadsheet, recalculate all of it (Ctrl+Shift+F9 in LibreOffice), and save it again.",
                counted(note_.count, "formula was", "formulas were"), place(note_.line));
        case Kind::EmptyColumn:
            return "every cell is blank.";
        case Kind::KeptAsCodes:
            return firstCell.isEmpty()
                       ? "the cells are codes and no quantities, so they stay as they are written, as "
                         "categories."
                       : "codes such as " + firstCell + " keep all their digits, as categories.";
        case Kind::CodesKeptApart:
            return "identifiers or codes that differ only in case or spacing were kept apart, as they are "
                   "written.";
        case Kind::KeptAsText:
            return note_.count == 0
                       ? "numbers or dates are written in ways that conflict, so it is a category of their "
                         "texts."
                       : wording_.say(
                             "most cells are numbers or dates, but not %1, such as %2, so it is a category.",
                             formatCount(note_.count), firstCell);
        case Kind::LevelsMerged:
            return "spellings that differ only in case or spacing were joined: " +
                   each(
                       [](const Example& example) {
                           return allQuoted(example.meanings) + " with " + quoted(example.text);
                       },
                       note_.count) +
                   '.';
        case Kind::SimilarLevels:
            return "levels that differ only by a full stop were kept apart: " +
                   each(
                       [](const Example& example) {
                           return quoted(example.text) + " beside " +
                                  quoted(example.text.left(example.text.size() - 1));
                       },
                       note_.count) +
                   '.';
        case Kind::Convention:
            return firstCell + " was read as " + meanings + '.';
        case Kind::ShortYears:
            return "years of two digits were read as 1930 to 2029.";
        case Kind::Months:
            return "a month and a year, such as Jan-24, was read as the first day of that month.";
        case Kind::OtherDateOrder:
            return "day and month are in the other order than in the rest of the file.";
        case Kind::OtherDecimalMark:
            return "the decimal mark differs from that of the rest of the file.";
        case Kind::Unit:
            return note_.texts.value(0) == "%"
                       ? "percentages were read as fractions, so that 50% is 0.5."
                       : "the unit " + quoted(note_.texts.value(0)) + " was left off the numbers.";
        case Kind::MixedCurrencies:
            return "amounts are in " + listed(note_.texts) + ", and none was converted.";
        case Kind::MayBeDates:
            return "the numbers could be dates, saved as day numbers or as yyyymmdd. If so, set its type to "
                   "date.";
        default:
            return {};
        }
    }

private:
    static QString allQuoted(QStringList texts) {
        for (QString& text : texts)
            text = quoted(text);
        return listed(texts);
    }

    QString placeWord() const { return note_.isSheet ? "row" : "line"; }
    QString place(LineNumber line) const { return placeWord() + ' ' + QString::number(line); }
    QString located(const Example& example) const {
        return quoted(example.text) + " on " + place(example.line);
    }

    /// "a and b" or, if the examples are only the first of `total`, "a, b and 7 more".
    QString each(const std::function<QString(const Example&)>& phrase, std::size_t total = 0) const {
        QStringList items;
        for (const Example& example : note_.examples)
            items << phrase(example);
        const std::size_t shown = note_.examples.size();
        return total > shown ? items.join(", ") + " and " + formatCount(total - shown) + " more"
                             : listed(items, items.size());
    }

    QString lines() const {
        return placeWord() + (note_.count == 1 ? " " : "s ") +
               each([](const Example& example) { return QString::number(example.line); }, note_.count);
    }

    const ImportNote& note_;
    const Wording& wording_;
};

} // namespace

QString inWords(const ImportNote& note, const Wording& wording) {
    if (!note.readyWords.isEmpty())
        return note.readyWords;
    const NotePhrases phrases(note, wording);
    const QString sentences = phrases.aboutTable();
    return sentences.isEmpty() ? "In column " + quoted(note.column) + ", " + phrases.aboutColumn()
                               : sentences;
}

QString inWords(const AmbiguousFile::Question& question, const Wording& /*wording*/) {
    const QString remedy = question.topic == AmbiguousFile::Topic::DecimalMark
                               ? "Choose the decimal mark: --decimal point or --decimal comma."
                               : "Choose the date order: --date-order day-first or --date-order month-first.";
    return QString("On line %1, %2 in column %3 could be %4 or %5, and nothing in the file says which. %6")
        .arg(QString::number(question.line), quoted(question.value), quoted(question.column),
             question.readings.value(0), question.readings.value(1), remedy);
}

QString describeFormat(const ImportReport& report) {
    QStringList parts;
    if (report.notation != Notation::Separated)
        parts << report.encoding << (report.notation == Notation::Arff ? "ARFF" : "drawn in a box");
    else if (report.separator)
        parts << report.encoding << "separated by " + describeSeparator(*report.separator);
    else
        parts << "Sheet " + quoted(report.sheet);
    parts << (report.headerLine == noHeader
                  ? QString("no header")
                  : QString("names on %1 %2").arg(report.separator ? "line" : "row").arg(report.headerLine));
    if (report.decimalMark)
        parts << (report.decimalMark == DecimalMark::Point ? "decimal point" : "decimal comma");
    if (report.dateOrder)
        parts << (report.dateOrder == DateOrder::DayFirst ? "day before month" : "month before day");
    return parts.join(", ");
}

} // namespace claimlens

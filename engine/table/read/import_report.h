#pragma once

#include "engine/core/errors.h"
#include "engine/table/read/import_note.h"

#include <array>
#include <vector>

namespace claimlens {

/// How a text file sets its cells apart.
enum class Notation : std::uint8_t { Separated, Arff, Boxed };
constexpr auto savedNames(Notation) {
    return std::array{"separated", "arff", "boxed"};
}

struct SetAsideRow {
    LineNumber line = 0;
    QString text;

    static void fields(auto& self, auto& archive) {
        archive("line", self.line);
        archive("text", self.text);
    }
};

/// A text in a column that can mean "missing", such as NA, -999 or 70+.
struct MarkerCount {
    QString text;
    std::uint64_t count = 0;
    bool readAsMissing = true;

    static void fields(auto& self, auto& archive) {
        archive("text", self.text);
        archive("count", self.count);
        archive("readAsMissing", self.readAsMissing);
    }
};

/// What was understood of a file.
struct ImportReport {
    /// Empty for a workbook, which has no separator either.
    QString encoding;
    std::optional<char> separator;
    LineNumber headerLine = noHeader;
    /// Empty where no cell shows one.
    std::optional<DecimalMark> decimalMark;
    std::optional<DateOrder> dateOrder;
    /// Empty for a text file.
    QStringList sheets;
    QString sheet;
    /// By column name, for the columns that hold any.
    std::map<QString, std::vector<MarkerCount>> markers;
    /// The first hundred titles, totals, notes and repeated headers.
    std::vector<SetAsideRow> setAside;
    std::vector<ImportNote> findings;
    /// By column name, as this file showed them. Empty in a project from version 0.1.0.
    std::map<QString, ColumnConventions> conventions{};
    Notation notation = Notation::Separated;

    static void fields(auto& self, auto& archive) {
        archive("encoding", self.encoding);
        archive("separator", self.separator);
        archive("headerLine", self.headerLine);
        archive("decimalMark", self.decimalMark);
        archive("dateOrder", self.dateOrder);
        archive("sheets", self.sheets);
        archive("sheet", self.sheet);
        archive("markers", self.markers);
        archive("setAside", self.setAside);
        archive("findings", self.findings);
        archive("conventions", self.conventions);
        archive("notation", self.notation);
    }
};

/// One line, such as "UTF-8, separated by commas, names on line 1, decimal point".
QString describeFormat(const ImportReport& report);

/// A file that reads in two ways, with nothing in it to say which.
class AmbiguousFile : public DataError {
public:
    enum class Topic : std::uint8_t { DecimalMark, DateOrder };

    struct Question {
        Topic topic = Topic::DecimalMark;
        QString column;
        LineNumber line = 0;
        QString value;
        /// What `value` means under each answer, in the order of DecimalMark or DateOrder.
        QStringList readings;
    };

    explicit AmbiguousFile(Question question);
    const Question& question() const { return question_; }

private:
    Question question_;
};

QString inWords(const AmbiguousFile::Question& question, const Wording& wording);

inline AmbiguousFile::AmbiguousFile(Question question)
    : DataError(question), question_(std::move(question)) {}

} // namespace claimlens

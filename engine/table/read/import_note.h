#pragma once

#include "engine/core/finding.h"
#include "engine/table/read/import_options.h"

#include <array>
#include <vector>

namespace claimlens {

/// Something that was set aside, changed or assumed on reading.
struct ImportNote {
    enum class Kind : std::uint8_t {
        /// `count` rows, of which `examples` are the first. So too the next two.
        RowsSetAside,
        BlankRows,
        ShortRows,
        NoHeader,
        /// `count` is its position, and `texts` the name that it repeats, if any.
        ColumnRenamed,
        EmptyColumn,
        /// `examples`, with their counts.
        MissingMarkers,
        /// `count` cells are not of `type`.
        StrayValues,
        /// `examples` of `count` levels, each with its other spellings.
        LevelsMerged,
        /// `count` words among numbers or dates; with none, these are written in ways that conflict.
        KeptAsText,
        /// An example that reads in two ways, with the meaning that was taken.
        Convention,
        /// `texts` are the sheet that was read, then the others.
        OtherSheets,
        SimilarLevels,
        RowsInsideCell,
        MixedCurrencies,
        /// Always in ready words.
        UnlikeStudy,
        UnnamedColumnsLeftOut,
        /// Such as NA for North America.
        MarkerIsLevel,
        MissingCodes,
        /// Such as 70+, with their values.
        Bounds,
        KeptAsCodes,
        CodesKeptApart,
        ShortYears,
        Months,
        OtherDateOrder,
        OtherDecimalMark,
        Unit,
        MayBeDates,
        /// `count` formulas.
        Uncalculated,
        /// `count` rows are labelled as totals, but do not add up.
        TotalsKept,
        /// The header has two levels, from `line` on.
        NamesJoined,
    };
    friend constexpr auto savedNames(Kind) {
        return std::array{"rowsSetAside",
                          "blankRows",
                          "shortRows",
                          "noHeader",
                          "columnRenamed",
                          "emptyColumn",
                          "missingMarkers",
                          "strayValues",
                          "levelsMerged",
                          "keptAsText",
                          "convention",
                          "otherSheets",
                          "similarLevels",
                          "rowsInsideCell",
                          "mixedCurrencies",
                          "unlikeStudy",
                          "unnamedColumnsLeftOut",
                          "markerIsLevel",
                          "missingCodes",
                          "bounds",
                          "keptAsCodes",
                          "codesKeptApart",
                          "shortYears",
                          "months",
                          "otherDateOrder",
                          "otherDecimalMark",
                          "unit",
                          "mayBeDates",
                          "uncalculated",
                          "totalsKept",
                          "namesJoined"};
    }

    /// A cell or a row that the note is about.
    struct Example {
        LineNumber line = 0;
        QString text{};
        std::uint64_t count = 0;
        /// What it was read as, or what was read as it.
        QStringList meanings{};

        static void fields(auto& self, auto& archive) {
            archive("line", self.line);
            archive("text", self.text);
            archive("count", self.count);
            archive("meanings", self.meanings);
        }
    };

    Kind kind = Kind::Convention;
    /// The first line concerned; 0 if it is about no line.
    LineNumber line = 0;
    /// Empty if it is about no single column.
    QString column{};
    /// Whole sentences in place of the values below, as projects from version 0.1.0 have them.
    QString readyWords{};
    std::uint64_t count = 0;
    std::vector<Example> examples{};
    QStringList texts{};
    ColumnType type = ColumnType::Number;
    /// Its lines are a sheet's rows.
    bool isSheet = false;

    /// Whether the table may lack or misstate something in the file, so that the user should look.
    bool isWarning() const {
        return kind == Kind::RowsSetAside || kind == Kind::ShortRows || kind == Kind::StrayValues ||
               kind == Kind::RowsInsideCell || kind == Kind::MixedCurrencies || kind == Kind::UnlikeStudy ||
               kind == Kind::Uncalculated;
    }

    static void fields(auto& self, auto& archive) {
        archive("kind", self.kind);
        archive("line", self.line);
        archive("column", self.column);
        archive("message", self.readyWords);
        archive("count", self.count);
        archive("examples", self.examples);
        archive("texts", self.texts);
        archive("type", self.type);
        archive("isSheet", self.isSheet);
    }
};

/// Whole sentences that name the column and the lines.
QString inWords(const ImportNote& note, const Wording& wording);

} // namespace claimlens

#pragma once

#include "engine/present/figure_table.h"
#include "widgets/export/drawing.h"

#include <variant>

// A report as a value, which both formats lay out. All its text is plain.

namespace claimlens::report {

struct Heading {
    QString text;
};

struct Paragraph {
    enum class Style : std::uint8_t { Body, Verdict, Note };

    QString text;
    Style style = Style::Body;
};

struct Fact {
    QString label;
    QString value;
};

/// Labels down the side, each with a value or a few sentences.
struct Facts {
    std::vector<Fact> facts;
};

/// A few large figures in a row.
struct Highlights {
    std::vector<Fact> facts;
};

struct Chart {
    Drawing drawing;
    QString caption{};
    double heightInCentimetres = 7.2;
    /// Filled by `drawCharts`.
    QByteArray svg{};
};

/// Side by side, sharing the width of the page.
struct Charts {
    std::vector<Chart> charts;
};

/// What follows starts a page, and with a title, a new part of the report.
struct PageBreak {
    QString title{};
};

using Block = std::variant<PageBreak, Heading, Paragraph, Facts, Highlights, FigureTable, Charts>;

struct Report {
    QString title;
    QString subtitle;
    QString footer;
    std::vector<Block> blocks{};
};

inline constexpr double textWidthInCentimetres = 17.4;
inline constexpr double chartGapInCentimetres = 0.6;

inline double chartWidthInCentimetres(const Charts& row) {
    const auto count = static_cast<double>(row.charts.size());
    return (textWidthInCentimetres - chartGapInCentimetres * (count - 1)) / count;
}

/// Whether a column holds words, which sit at the left, and not figures.
bool holdsWords(const FigureTable& table, qsizetype column);

} // namespace claimlens::report

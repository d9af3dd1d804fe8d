#pragma once

#include "app/report/pdf_pages.h"
#include "engine/present/figure_table.h"

namespace claimlens::report {

inline constexpr TextStyle figureTitleStyle{11.5, QFont::DemiBold};

/// Across the page, with its header again after each page break.
void paintTable(PdfPages& pages, const FigureTable& table);

} // namespace claimlens::report

#pragma once

#include "engine/table/read/workbook/number_format.h"
#include "engine/table/read/workbook/package.h"

#include <string>
#include <vector>

namespace claimlens::reading {

struct SheetEntry {
    QString name;
    QString part;
    bool isHidden = false;
    std::uint64_t bytes = 0;
};

/// The parts that all sheets share.
struct Workbook {
    std::vector<SheetEntry> sheets;
    std::vector<std::string> sharedTexts;
    std::vector<NumberFormat> styles;
    bool countsFrom1904 = false;
    /// Its writer asks for the formulas to be worked out on opening, since it did not do so itself.
    bool awaitsCalculation = false;
};

Workbook readWorkbook(const Package& package, const JobControl& job);

/// Excel writes characters that XML cannot hold as _x000D_.
std::string withoutEscapes(std::string_view text);

/// Joins the runs of an <si> or <is> element, less their phonetic guides.
class RichText {
public:
    void start(const XmlTag& tag);
    void end(std::string_view name, std::string_view text);
    /// Of the latest such element.
    std::string text() const { return withoutEscapes(runs_); }

private:
    std::string runs_;
    bool isInGuide_ = false;
};

} // namespace claimlens::reading

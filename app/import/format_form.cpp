#include "app/import/format_form.h"

#include "widgets/kit/controls.h"

#include <QCheckBox>
#include <QFormLayout>
#include <algorithm>

namespace claimlens {
namespace {

template <class Value>
int indexOfChoice(std::optional<Value> value) {
    return value ? static_cast<int>(*value) : -1;
}

template <class Value>
std::optional<Value> choiceAt(int index) {
    return index < 0 ? std::nullopt : std::optional(static_cast<Value>(index));
}

/// `chosen` and `found` index `items`, or are -1.
void showChoices(QComboBox* combo, const QStringList& items, qsizetype chosen, qsizetype found) {
    const QString automatic = chosen < 0 && found >= 0 ? "Automatic: " + items.value(found) : "Automatic";
    setItems(combo, QStringList{automatic} + items, static_cast<int>(chosen) + 1);
}

} // namespace

FormatForm::FormatForm()
    : form_(new QFormLayout(this)), encodings_{"UTF-8",        "UTF-16LE",     "UTF-16BE",     "windows-1252",
                                               "windows-1250", "windows-1251", "windows-1253", "windows-1254",
                                               "windows-1257", "ISO-8859-2",   "ISO-8859-15",  "macintosh",
                                               "IBM850",       "Shift_JIS",    "GB18030",      "Big5",
                                               "EUC-KR"},
      separators_(",;\t| ") {
    form_->setContentsMargins({});
    form_->setRowWrapPolicy(QFormLayout::WrapAllRows);
    // These four change the columns' names, so choices about columns are dropped with them.
    sheet_ = addChoice("Sheet", [this](ImportOptions& options, int index) {
        options = {};
        options.sheet = sheets_.value(index);
    });
    encoding_ = addChoice("Encoding", [this](ImportOptions& options, int index) {
        options.encoding = encodings_.value(index);
        options.columns.clear();
    });
    separator_ = addChoice("Separator", [this](ImportOptions& options, int index) {
        options.separator = index < 0 ? std::nullopt : std::optional(separators_.at(index));
        options.columns.clear();
    });
    header_ = addChoice("Column names", [](ImportOptions& options, int index) {
        options.headerLine = choiceAt<LineNumber>(index);
        options.columns.clear();
    });
    decimalMark_ = addChoice("Decimal mark", [](ImportOptions& options, int index) {
        options.decimalMark = choiceAt<DecimalMark>(index);
    });
    dateOrder_ = addChoice("Date order", [](ImportOptions& options, int index) {
        options.dateOrder = choiceAt<DateOrder>(index);
    });
    keepRows_ = named(new QCheckBox("Keep totals and notes as rows"), "Keep totals and notes as rows");
    form_->addRow(keepRows_);
    connect(keepRows_, &QCheckBox::clicked, this, [this](bool isOn) {
        ImportOptions options = options_;
        options.keepAllRows = isOn;
        options.dropTotals = false;
        Q_EMIT chosen(options);
    });
    dropTotals_ = named(new QCheckBox("Set aside every \"total\" row"), "Set aside every total row");
    dropTotals_->setToolTip("Sets aside rows such as \"North Total\" even where they do not add up.");
    form_->addRow(dropTotals_);
    connect(dropTotals_, &QCheckBox::clicked, this, [this](bool isOn) {
        ImportOptions options = options_;
        options.dropTotals = isOn;
        options.keepAllRows = false;
        Q_EMIT chosen(options);
    });
}

QComboBox* FormatForm::addChoice(const QString& name, const std::function<void(ImportOptions&, int)>& apply) {
    QComboBox* combo = makeCombo(name, {}, 22);
    form_->addRow(makeLabel(name, Tone::Muted), combo);
    connect(combo, &QComboBox::activated, this, [this, apply](int index) {
        ImportOptions options = options_;
        apply(options, index - 1);
        Q_EMIT chosen(options);
    });
    return combo;
}

void FormatForm::showFormat(const ImportOptions& options, const ImportReport& report) {
    options_ = options;
    if (!report.sheets.isEmpty())
        sheets_ = report.sheets;
    const bool isWorkbook = !sheets_.isEmpty() || !options.sheet.isEmpty();
    form_->setRowVisible(sheet_, isWorkbook);
    form_->setRowVisible(encoding_, !isWorkbook);
    form_->setRowVisible(separator_, !isWorkbook && report.notation == Notation::Separated);
    showChoices(sheet_, sheets_, sheets_.indexOf(options.sheet), sheets_.indexOf(report.sheet));

    for (const QString& encoding : {options.encoding, report.encoding})
        if (!encoding.isEmpty() && !encodings_.contains(encoding))
            encodings_ << encoding;
    showChoices(encoding_, encodings_, encodings_.indexOf(options.encoding),
                encodings_.indexOf(report.encoding));

    for (const std::optional<char> separator : {options.separator, report.separator})
        if (separator && !separators_.contains(*separator))
            separators_ += *separator;
    QStringList separatorNames{"Comma", "Semicolon", "Tab", "Bar", "Spaces"};
    while (separatorNames.size() < separators_.size())
        separatorNames << QChar::fromLatin1(separators_.at(separatorNames.size()));
    const auto indexOfSeparator = [&](std::optional<char> mark) {
        return mark ? separators_.indexOf(*mark) : -1;
    };
    showChoices(separator_, separatorNames, indexOfSeparator(options.separator),
                indexOfSeparator(report.separator));

    QStringList lines{"None"};
    const LineNumber lastLine = std::max({LineNumber{60}, report.headerLine, options.headerLine.value_or(0)});
    for (LineNumber line = 1; line <= lastLine; ++line)
        lines << QString(isWorkbook ? "Row %1" : "Line %1").arg(line);
    const bool wasRead = report.separator || !report.sheet.isEmpty();
    showChoices(header_, lines, indexOfChoice(options.headerLine),
                wasRead ? static_cast<int>(report.headerLine) : -1);

    showChoices(decimalMark_, {"Point, as in 1,234.5", "Comma, as in 1.234,5"},
                indexOfChoice(options.decimalMark), indexOfChoice(report.decimalMark));
    showChoices(dateOrder_, {"Day first", "Month first"}, indexOfChoice(options.dateOrder),
                indexOfChoice(report.dateOrder));
    keepRows_->setChecked(options.keepAllRows);
    dropTotals_->setChecked(options.dropTotals);
    const bool keptTotals =
        std::ranges::count(report.findings, ImportNote::Kind::TotalsKept, &ImportNote::kind) > 0;
    // Once offered it stays, so that it does not vanish under the pointer while the file is read again.
    offersDroppingTotals_ |= keptTotals || options.dropTotals;
    form_->setRowVisible(dropTotals_, offersDroppingTotals_);
}

} // namespace claimlens

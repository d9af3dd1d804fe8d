#pragma once

#include "engine/table/read/import_report.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;

namespace claimlens {

/// A control for each choice about a file as a whole. The first item of each leaves it to the reader.
class FormatForm : public QWidget {
    Q_OBJECT

public:
    FormatForm();

    /// `report` is what the latest read understood, or is empty.
    void showFormat(const ImportOptions& options, const ImportReport& report);

Q_SIGNALS:
    void chosen(const claimlens::ImportOptions& options);

private:
    /// `apply` gets the index among the items after "Automatic", or -1.
    QComboBox* addChoice(const QString& name, const std::function<void(ImportOptions&, int)>& apply);

    QFormLayout* form_;
    ImportOptions options_;
    QStringList sheets_;
    QStringList encodings_;
    QByteArray separators_;
    QComboBox* sheet_;
    QComboBox* encoding_;
    QComboBox* separator_;
    QComboBox* header_;
    QComboBox* decimalMark_;
    QComboBox* dateOrder_;
    QCheckBox* keepRows_;
    QCheckBox* dropTotals_;
    bool offersDroppingTotals_ = false;
};

} // namespace claimlens

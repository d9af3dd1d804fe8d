#pragma once

#include "app/study/open_study.h"
#include "engine/export/sql/sql_dialect.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace claimlens {

/// Hands a model to IT, as SQL or as a model file.
class ModelExportDialog : public QDialog {
    Q_OBJECT

public:
    ModelExportDialog(OpenStudy& study, QWidget* parent);

Q_SIGNALS:
    void noted(const QString& message);

private:
    void showChoice();
    void askForFile();
    void write(const QString& path);
    /// Empty for a model file.
    std::optional<SqlDialect::Engine> engine() const;

    /// As it was on opening, since a training may end meanwhile.
    Study study_;
    QComboBox* model_;
    QComboBox* form_;
    QLineEdit* table_;
    QFormLayout* fields_;
    QLabel* about_;
    JobSlot writing_;
};

} // namespace claimlens

#pragma once

#include <QString>

#include <functional>

class QWidget;

// File dialogs that do not block, and that start in the folder last used.

namespace claimlens {

inline const QString tableFileFilter =
    "Tables (*.csv *.tsv *.txt *.xlsx *.xlsm *.xls *.arff *.dat *.data *.gz *.zip);;All files (*)";
inline const QString tableOutputFilter = "CSV (*.csv *.txt);;Excel workbook (*.xlsx)";

using PathHandler = std::function<void(const QString& path)>;

void askForFileToOpen(QWidget* parent, const QString& title, const QString& filter,
                      const PathHandler& chosen);

/// A name whose suffix is not in `filter` gets that of the chosen type. Then asks before replacing a file.
void askForFileToSave(QWidget* parent, const QString& title, const QString& filter,
                      const QString& suggestedName, const PathHandler& chosen);

QString lastFolder();
void rememberFolderOf(const QString& path);

} // namespace claimlens

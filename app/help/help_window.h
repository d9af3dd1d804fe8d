#pragma once

#include "app/pages/common/page.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QListWidget;

namespace claimlens {

class ManualView;

/// The manual beside the work, with its contents and a search.
class HelpWindow : public QDialog {
public:
    explicit HelpWindow(QWidget* parent);

    /// Such as "glossary.md".
    void showAddress(const QString& address);
    static QString addressOf(PageId page);

private:
    void listTopics();
    void markCurrentPage();

    QLineEdit* search_;
    QListWidget* topics_;
    QLabel* nothingFound_;
    ManualView* view_;
};

} // namespace claimlens

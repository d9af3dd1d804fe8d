#pragma once

#include "engine/shape/formula/writing.h"
#include "engine/shape/step_effect.h"

#include <QPlainTextEdit>

class QCompleter;
class QLabel;
class QStandardItemModel;

namespace claimlens {

class Table;

/// Where a formula is typed. It completes names, and underlines the place of an error.
class FormulaField : public QPlainTextEdit {
    Q_OBJECT

public:
    FormulaField(const QString& name, const Table& table, const Wording& wording);

    /// Says how the function at the cursor is used. It is for the owner to lay out.
    QLabel* hint() const { return hint_; }
    /// Until the next edit. A place at the end of the text marks its last character.
    void markError(FormulaPlace place);
    /// Lists every column and function to choose from.
    void offerEverything();

Q_SIGNALS:
    void submitted();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    Completions completions() const;
    void offer(const QStringList& choices);
    void complete(const QModelIndex& choice);
    void showHint();

    QStringList columns_;
    std::vector<FunctionHelp> functions_;
    /// By what is put into the formula.
    QHash<QString, QString> remarks_;
    QLabel* hint_;
    QStandardItemModel* matches_;
    QCompleter* completer_;
};

} // namespace claimlens

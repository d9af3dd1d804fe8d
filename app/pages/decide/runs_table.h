#pragma once

#include "app/study/open_study.h"

#include <QAbstractTableModel>

namespace claimlens {

/// A row for each run, the latest first, and after its name a column for each model, with a tick, the cost
/// under the slider and the AUC.
class RunsTable : public QAbstractTableModel {
public:
    RunsTable(OpenStudy& study, QObject* parent);

    /// Takes in the study's runs as they are now.
    void showRuns();
    /// Works the costs out again in the background.
    void price();

    /// Null if the row is none, or its run has gone.
    const Run* runAt(int row) const;
    int rowOf(RunNumber number) const;
    /// Empty in the column of names, and where the run has no such model.
    std::optional<RunModel> modelAt(const QModelIndex& index) const;
    /// The name of a column's model.
    QString modelOfColumn(int column) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    struct ModelColumn {
        QString name;
        QString title;

        bool operator==(const ModelColumn&) const = default;
    };
    using Costs = std::map<std::pair<RunNumber, QString>, double>;

    static Costs costsOf(const RunHistory& history, const DecisionSettings& decision, const JobControl& job);
    const ModelResult* resultAt(const QModelIndex& index) const;
    bool isPaired(int row) const { return pairings_[row] == Pairing::Paired; }
    QVariant nameData(const Run& run, int role) const;
    QVariant modelData(const QModelIndex& index, const ModelResult& model, int role) const;
    void announceFigures();

    OpenStudy& study_;
    std::vector<RunNumber> runs_;
    std::vector<Pairing> pairings_;
    std::vector<ModelColumn> columns_;
    Costs costs_;
    bool isBehind_ = false;
    JobSlot pricing_;
};

} // namespace claimlens

#include "app/jobs/job_slot.h"
#include "app/pages/data/steps/editors/level_counts.h"
#include "app/pages/data/steps/editors/step_editor.h"
#include "engine/core/text.h"
#include "widgets/kit/scaling.h"
#include "widgets/tables/figure_view.h"
#include "widgets/theme/theme.h"

#include <QHeaderView>
#include <QStandardItemModel>

namespace claimlens {
namespace {

/// Levels are chosen in a list, and then given one name.
class MergeEditor : public StepEditor {
public:
    MergeEditor(OpenStudy& study, const StepInputPointer& input, const MergeStep& step)
        : StepEditor(study, input), newNames_(step.newNames),
          column_(makeColumnChoice("Category", columnsOf({ColumnType::Category}), step.column)),
          search_(makeField("Find a level")), name_(makeField("New name")), rename_(makeButton("Rename")),
          blank_(makeButton("Make blank", ButtonKind::Link)),
          restore_(makeButton("Leave as it was", ButtonKind::Link)), levels_(named(new QTableView, "Levels")),
          model_(new QStandardItemModel(0, FieldCount, this)) {
        search_->setPlaceholderText("Find a level");
        model_->setHorizontalHeaderLabels({"Level", "Rows", "Becomes"});
        for (const Field field : {LevelField, NameField})
            model_->horizontalHeaderItem(field)->setTextAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        model_->horizontalHeaderItem(CountField)->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        levels_->setModel(model_);
        styleTable(levels_);
        levels_->setEditTriggers(QAbstractItemView::NoEditTriggers);
        levels_->setSelectionBehavior(QAbstractItemView::SelectRows);
        levels_->setSelectionMode(QAbstractItemView::MultiSelection);
        for (const Field field : {LevelField, NameField})
            levels_->horizontalHeader()->setSectionResizeMode(field, QHeaderView::Stretch);
        followScale(levels_, [this] { levels_->setFixedHeight(theme().scaled(170)); });
        QLayout* naming =
            makeColumn({makeLabel("New name for the chosen levels"), makeRow({{name_, 1}, rename_}),
                        makeRow({blank_, restore_, Stretch()}), Stretch()},
                       6);
        setLayout(
            makeRow({{makeColumn({makeRow({{column_, 1}, {search_, 1}}), levels_}, 4), 3}, {naming, 2}}, 20));
        setFocusProxy(column_);
        showValues();
        showChosen();

        connect(column_, &QComboBox::activated, this, &MergeEditor::showValues);
        connect(search_, &QLineEdit::textChanged, this, &MergeEditor::showValues);
        connect(levels_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
                &MergeEditor::showChosen);
        connect(name_, &QLineEdit::returnPressed, this, [this] {
            if (rename_->isEnabled())
                rename_->click();
            else
                Q_EMIT submitted();
        });
        connect(name_, &QLineEdit::textEdited, this, &StepEditor::edited);
        connect(rename_, &QPushButton::clicked, this, [this] { renameChosen(nameIn(name_)); });
        connect(blank_, &QPushButton::clicked, this, [this] { renameChosen(QString()); });
        connect(restore_, &QPushButton::clicked, this, [this] { renameChosen(std::nullopt); });
    }

    StepDraft draft() const override {
        // A name that has been typed for the chosen levels counts, though Rename has not been pressed.
        const QString typed = name_->text().trimmed();
        const MergeStep step{column_->currentText(), typed.isEmpty() ? newNames_ : withChosenNamed(typed)};
        if (step.column.isEmpty())
            return {step, "Choose a category."};
        return {step, step.newNames.empty() ? "Click one level or several, and give them a new name." : ""};
    }

private:
    enum Field : std::uint8_t { LevelField, CountField, NameField, FieldCount };

    void showValues() override {
        constexpr std::size_t mostListed = 500;
        const QString name = column_->currentText();
        if (std::exchange(listed_, name).value_or(name) != name)
            newNames_.clear();
        model_->setRowCount(0);
        listing_.cancel();
        if (!table().find(name))
            return;
        const auto list = [source = input(), name, search = search_->text().trimmed()](const Job&) {
            return commonestLevels(*source->visiblePart(name), search, mostListed);
        };
        listing_.start({}, list, [this](const std::vector<LevelCount>& levels) {
            for (const LevelCount& level : levels) {
                auto* count = new QStandardItem(formatCount(level.rows));
                count->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
                model_->appendRow({new QStandardItem(level.name), count, new QStandardItem});
            }
            model_->horizontalHeaderItem(LevelField)
                ->setText(levels.size() < mostListed ? "Level" : QString("The %1 commonest").arg(mostListed));
            showNewNames();
        });
    }

    void showNewNames() {
        for (int row = 0; row < model_->rowCount(); ++row) {
            const auto found = newNames_.find(model_->item(row, LevelField)->text());
            const QString becomes = found == newNames_.end()  ? ""
                                    : found->second.isEmpty() ? "(blank)"
                                                              : found->second;
            model_->item(row, NameField)->setText(becomes);
        }
    }

    QStringList chosenLevels() const {
        QStringList names;
        for (const QModelIndex& at : levels_->selectionModel()->selectedRows(LevelField))
            names << at.data().toString();
        return names;
    }

    /// The first level that is clicked lends the others its name, unless one is typed.
    void showChosen() {
        const QStringList chosen = chosenLevels();
        for (QPushButton* button : {rename_, blank_, restore_})
            button->setEnabled(!chosen.isEmpty());
        rename_->setText(chosen.size() > 1 ? "Merge" : "Rename");
        name_->setPlaceholderText(chosen.value(0, "Click levels first"));
        if (!name_->text().isEmpty())
            Q_EMIT edited();
    }

    /// Without a name, the levels keep their own.
    std::map<QString, QString> withChosenNamed(const std::optional<QString>& name) const {
        std::map<QString, QString> names = newNames_;
        for (const QString& level : chosenLevels()) {
            names.erase(level);
            if (name && *name != level)
                names[level] = *name;
        }
        return names;
    }

    void renameChosen(const std::optional<QString>& name) {
        newNames_ = withChosenNamed(name);
        name_->setFocus();
        name_->clear();
        levels_->clearSelection();
        showNewNames();
        Q_EMIT edited();
    }

    std::map<QString, QString> newNames_;
    /// The column that `newNames_` is about.
    std::optional<QString> listed_;
    QComboBox* column_;
    QLineEdit* search_;
    QLineEdit* name_;
    QPushButton* rename_;
    QPushButton* blank_;
    QPushButton* restore_;
    QTableView* levels_;
    QStandardItemModel* model_;
    JobSlot listing_;
};

} // namespace

StepEditor* editorOf(OpenStudy& study, const StepInputPointer& input, const MergeStep& step) {
    return new MergeEditor(study, input, step);
}

} // namespace claimlens

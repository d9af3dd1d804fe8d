#include "app/pages/data/steps/editors/file_picker.h"
#include "app/pages/data/steps/editors/step_editor.h"
#include "app/study/open_study.h"
#include "engine/present/step_words.h"
#include "engine/shape/join.h"
#include "widgets/kit/check_list.h"
#include "widgets/kit/tab_order.h"

#include <QFormLayout>

namespace claimlens {
namespace {

class JoinEditor : public StepEditor {
public:
    JoinEditor(OpenStudy& study, const StepInputPointer& input, const JoinStep& step)
        : StepEditor(study, input), chosenBefore_(step.columns),
          picker_(new StepFilePicker(study, step.file, StepFile::read)), keyLayout_(makeColumn({}, 6)),
          addKey_(makeButton("Add a key", ButtonKind::Link)),
          summary_(makeChoice("Where a key repeats", summaryNames(), -1)),
          columns_(new CheckList("Columns to bring")), tickAll_(makeButton("All or none", ButtonKind::Link)),
          fields_(makeFields({{"Table", makeRow({picker_})},
                              {"Match on", makeColumn({keyLayout_, makeRow({addKey_, Stretch()})}, 4)},
                              {"Repeats", makeRow({summary_, Stretch()})}})),
          bringing_(widgetOf(makeColumn(
              {makeRow({makeLabel("Columns to bring"), Stretch(), tickAll_}), columns_, Stretch()}, 2))) {
        summary_->setPlaceholderText("Choose how to make one row of several…");
        summary_->setCurrentIndex(step.summary ? static_cast<int>(*step.summary) : -1);
        setLayout(makeRow({{fields_, 5}, {bringing_, 2}}, 20));
        columns_->setFixedHeight(columns_->sizeHint().height() * 5 / 3);
        setFocusProxy(picker_);
        for (const QString& name : namesThere())
            if (!step.columns.empty() && std::ranges::count(step.columns, name, &JoinedColumn::there) == 0)
                leftOut_ << name;
        showKeys(step.keys);
        fields_->setRowVisible(summaryRow, step.summary.has_value());

        connect(picker_, &StepFilePicker::stateChanged, this, &StepEditor::edited);
        connect(picker_, &StepFilePicker::fileChanged, this, &JoinEditor::takeFile);
        connect(addKey_, &QPushButton::clicked, this, [this] {
            std::vector<JoinKey> more = typedKeys();
            more.emplace_back();
            showKeys(more);
            keyRows_.back().here->setFocus();
        });
        connect(columns_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
            leftOut_.removeAll(item->text());
            if (item->checkState() != Qt::Checked)
                leftOut_ << item->text();
            Q_EMIT edited();
        });
        connect(tickAll_, &QPushButton::clicked, this, [this] {
            leftOut_ = columns_->ticked() == columns_->names() ? columns_->names() : QStringList();
            showColumns();
            Q_EMIT edited();
        });
    }

    StepDraft draft() const override {
        JoinStep step{picker_->file(), typedKeys()};
        std::erase(step.keys, JoinKey());
        if (summary_->currentIndex() >= 0)
            step.summary = static_cast<JoinSummary>(summary_->currentIndex());
        const QStringList ticked = columns_->ticked();
        // A column's own name or summary, as the command line can give, is kept.
        if (!chosenBefore_.empty() || ticked != columns_->names()) {
            for (const QString& name : ticked) {
                const auto before = std::ranges::find(chosenBefore_, name, &JoinedColumn::there);
                step.columns.push_back(before == chosenBefore_.end() ? JoinedColumn{name} : *before);
            }
            const auto count = std::ranges::find_if(chosenBefore_, &JoinedColumn::countsMatches);
            if (count != chosenBefore_.end())
                step.columns.push_back(*count);
        }
        if (const QString lack = picker_->lack(); !lack.isEmpty())
            return {step, lack, picker_->hasFailed()};
        if (suggesting_.isRunning())
            return {step, "Looking for the keys…"};
        const auto isHalf = [](const JoinKey& key) { return key.here.isEmpty() || key.there.isEmpty(); };
        if (step.keys.empty() || std::ranges::any_of(step.keys, isHalf))
            return {step, "Choose the columns that must be equal in both tables."};
        return {step, ticked.isEmpty() && columns_->count() > 0 ? "Tick a column to bring." : ""};
    }

    void showProblem(const StepProblem& problem) override {
        if (problem.cause.as<RepeatedKey>())
            fields_->setRowVisible(summaryRow, true);
    }

private:
    static constexpr int keysRow = 1;
    static constexpr int summaryRow = 2;
    static constexpr std::size_t mostKeys = 5;

    struct KeyRow {
        QWidget* whole;
        QComboBox* here;
        QComboBox* there;
    };

    static QStringList summaryNames() {
        QStringList names;
        for (std::size_t index = 0; index < savedNames(JoinSummary()).size(); ++index)
            names << summaryName(static_cast<JoinSummary>(index));
        return names;
    }

    QStringList namesThere() const {
        return picker_->file().contents ? picker_->file().table().names() : QStringList();
    }

    std::vector<JoinKey> typedKeys() const {
        std::vector<JoinKey> keys;
        for (const KeyRow& row : keyRows_)
            keys.push_back({row.here->currentText(), row.there->currentText()});
        return keys;
    }

    /// Keys that the new table also has are kept, since it may be next month's copy of the old one.
    void takeFile() {
        const std::vector<JoinKey> keys = typedKeys();
        const QStringList there = namesThere();
        const bool fit =
            std::ranges::all_of(keys, [&](const JoinKey& key) { return there.contains(key.there); });
        suggesting_.cancel();
        showKeys(fit ? keys : std::vector<JoinKey>());
        if (fit)
            return;
        takeKeys();
        suggesting_.start(
            {},
            [here = table(), file = picker_->file()](const Job& job) {
                return suggestKeys(here, file.table(), job);
            },
            [this](const std::vector<JoinKey>& suggested) {
                showKeys(suggested);
                Q_EMIT edited();
            });
    }

    void addKeyRow(const JoinKey& key, bool isRemovable) {
        const auto place = std::ssize(keyRows_);
        QComboBox* here = makeColumnChoice(QString("Key %1 here").arg(place + 1), table().names(), key.here);
        QComboBox* there = makeColumnChoice(QString("Key %1 there").arg(place + 1), namesThere(), key.there);
        QPushButton* remove =
            named(makeButton("Remove", ButtonKind::Link), QString("Remove key %1").arg(place + 1));
        QWidget* whole = widgetOf(makeRow({{here, 1}, makeLabel("="), {there, 1}, remove}));
        remove->setEnabled(isRemovable);
        keyLayout_->addWidget(whole);
        keyRows_.push_back({whole, here, there});
        for (QComboBox* combo : {here, there})
            combo->setMinimumContentsLength(8);
        connect(here, &QComboBox::activated, this, [this, here, there] {
            const auto namesake = findName(namesThere(), here->currentText());
            if (namesake)
                there->setCurrentIndex(static_cast<int>(*namesake));
            takeKeys();
        });
        connect(there, &QComboBox::activated, this, &JoinEditor::takeKeys);
        connect(remove, &QPushButton::clicked, this, [this, place] {
            std::vector<JoinKey> fewer = typedKeys();
            fewer.erase(fewer.begin() + place);
            showKeys(fewer);
            takeKeys();
            addKey_->setFocus();
            Q_EMIT edited();
        });
    }

    void showKeys(std::vector<JoinKey> keys) {
        for (const KeyRow& row : std::exchange(keyRows_, {})) {
            row.whole->hide();
            row.whole->deleteLater();
        }
        keys.resize(std::max<std::size_t>(1, keys.size()));
        for (const JoinKey& key : keys)
            addKeyRow(key, keys.size() > 1);
        orderTabsByLayout(*this);
        addKey_->setEnabled(keys.size() < mostKeys);
        fields_->setRowVisible(keysRow, !namesThere().isEmpty());
        bringing_->setVisible(!namesThere().isEmpty());
        showColumns();
    }

    /// Other keys may not repeat, so the question is asked afresh.
    void takeKeys() {
        summary_->setCurrentIndex(-1);
        fields_->setRowVisible(summaryRow, false);
        showColumns();
    }

    void showColumns() {
        QStringList names = namesThere();
        for (const JoinKey& key : typedKeys())
            names.removeAll(key.there);
        QStringList ticked = names;
        ticked.removeIf([&](const QString& name) { return leftOut_.contains(name); });
        columns_->showChecks(names, ticked);
    }

    std::vector<JoinedColumn> chosenBefore_;
    QStringList leftOut_;
    StepFilePicker* picker_;
    QBoxLayout* keyLayout_;
    QPushButton* addKey_;
    QComboBox* summary_;
    CheckList* columns_;
    QPushButton* tickAll_;
    QFormLayout* fields_;
    QWidget* bringing_;
    std::vector<KeyRow> keyRows_;
    JobSlot suggesting_;
};

class AppendEditor : public StepEditor {
public:
    AppendEditor(OpenStudy& study, const StepInputPointer& input, const AppendStep& step)
        : StepEditor(study, input),
          picker_(new StepFilePicker(study, step.file,
                                     [data = study.data()](const QString& path, const ImportOptions& options,
                                                           const JobControl& job) {
                                         return data.readToAppend(path, options, job);
                                     })) {
        setLayout(makeFields({{"Table", makeRow({picker_})}}));
        setFocusProxy(picker_);
        connect(picker_, &StepFilePicker::stateChanged, this, &StepEditor::edited);
    }

    StepDraft draft() const override {
        return {AppendStep{picker_->file()}, picker_->lack(), picker_->hasFailed()};
    }

private:
    StepFilePicker* picker_;
};

} // namespace

StepEditor* editorOf(OpenStudy& study, const StepInputPointer& input, const JoinStep& step) {
    return new JoinEditor(study, input, step);
}

StepEditor* editorOf(OpenStudy& study, const StepInputPointer& input, const AppendStep& step) {
    return new AppendEditor(study, input, step);
}

} // namespace claimlens

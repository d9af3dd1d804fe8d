#include "app/figures/figure_form.h"

#include "engine/core/typed_number.h"
#include "widgets/charts/chart_spec.h"
#include "widgets/kit/check_list.h"
#include "widgets/kit/panels.h"
#include "widgets/kit/scaling.h"
#include "widgets/kit/view_memory.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QFontDatabase>
#include <QFormLayout>
#include <QTabWidget>
#include <QWheelEvent>

#include <algorithm>

namespace claimlens {
namespace {

/// Reads 8,5 as well as 8.5, and leaves the wheel to the page.
class TypedSpinBox : public QDoubleSpinBox {
protected:
    QValidator::State validate(QString& text, int& /*cursor*/) const override {
        return readingOf(text) ? QValidator::Acceptable : QValidator::Intermediate;
    }
    double valueFromText(const QString& text) const override { return readingOf(text).value_or(value()); }
    QString textFromValue(double number) const override { return formatTyped(number); }
    void fixup(QString& /*text*/) const override {}
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

private:
    std::optional<double> readingOf(QString text) const {
        // No range here holds both readings of a number such as 1.200.
        return parseTypedNumber(text.remove(suffix().trimmed()).trimmed(), {minimum(), maximum()});
    }
};

QFormLayout* makeFigureRows() {
    auto* form = new QFormLayout;
    form->setContentsMargins({});
    form->setSpacing(8);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    return form;
}

QWidget* figureTabOf(QBoxLayout* column) {
    column->addStretch();
    column->setContentsMargins(2, 10, 4, 0);
    return scrolling(widgetOf(column));
}

/// Setting the same text again would move the cursor.
void showInField(QLineEdit* field, const QString& text) {
    if (field->text() != text) {
        field->setText(text);
        field->setCursorPosition(0);
    }
}

} // namespace

FigureForm::FigureForm(const Drawing& drawing, const std::vector<OtherPanel>& others, ViewMemory& memory)
    : drawing_(drawing), memory_(memory), panels_{drawing}, size_{drawing.naturalSize},
      panelOfWords_(makeCombo("Panel whose words are shown")) {
    auto* tabs = named(new QTabWidget, "Figure choices");
    tabs->addTab(makeLookTab(), "Size and look");
    tabs->addTab(makeWordsTab(), "Labels");
    if (drawing_.chart)
        tabs->addTab(makeCurvesTab(), "Curves");
    if (!others.empty())
        tabs->addTab(makePanelsTab(others), "Panels");
    QPushButton* reset = makeButton("Start again", ButtonKind::Link);
    reset->setToolTip("Forgets every choice for this figure");
    setLayout(makeColumn({new Card({}, {{tabs, 1}, makeRow({Stretch(), reset})})}));
    setScaledWidth(this, 372);
    connect(reset, &QPushButton::clicked, this, [this] { edit([](Choices& all) { all.clear(); }); });
    connect(&memory_, &ViewMemory::changed, this, &FigureForm::showChoices);
    connect(panelOfWords_, &QComboBox::activated, this, &FigureForm::showChoices);
    showChoices();
}

QWidget* FigureForm::makeLookTab() {
    QFormLayout* form = makeFigureRows();
    addWord(form, "preset");
    addNumber(form, "width", " cm", 1, 0.5);
    addNumber(form, "height", " cm", 1, 0.5);
    auto* fits = named(new QCheckBox("Fit the height to the figure"), "Fit the height");
    form->addRow(QString(), fits);
    connect(fits, &QCheckBox::clicked, this, [this](bool on) {
        edit([&](Choices& all) {
            all["width"] = formatTyped(size_.centimetres.width());
            all["height"] = on ? fittedHeightWord : formatTyped(size_.centimetres.height());
        });
    });
    refreshers_.emplace_back([this, fits] {
        const Choices all = choices();
        fits->setChecked(figureValue(all, "height").toDouble() == 0 &&
                         (panels_.size() > 1 || !figureValue(all, "width").isEmpty()));
    });
    addNumber(form, "dpi", " DPI", 0, 50);
    addFont(form);
    addNumber(form, "font_size", " pt", 1, 0.5);
    if (drawing_.chart) {
        addNumber(form, "line_width", " pt", 2, 0.25);
        addWord(form, "axes");
        addWord(form, "legend");
    }
    form->addRow(QString(), makeSwitch("grey"));
    if (drawing_.chart)
        form->addRow(QString(), makeSwitch("grid"));
    return figureTabOf(makeColumn({form}));
}

QWidget* FigureForm::makeWordsTab() {
    QFormLayout* form = makeFigureRows();
    form->setRowWrapPolicy(QFormLayout::WrapAllRows);
    addText(form, "title", [](const Drawing&) { return QString(); });
    addText(form, "x_label",
            [](const Drawing& panel) { return panel.chart ? panel.chart->x.label : QString(); });
    addText(form, "y_label",
            [](const Drawing& panel) { return panel.chart ? panel.chart->y.label : QString(); });
    panelOfWords_->hide();
    return figureTabOf(makeColumn({panelOfWords_, form}, 10));
}

QWidget* FigureForm::makeCurvesTab() {
    const ChartSpec& chart = *drawing_.chart;
    QBoxLayout* column = makeColumn({}, 7);
    const std::vector<Curve> curves = curvesOf(chart);
    column->addWidget(makeParagraph(curves.empty() ? "This chart has no named curves."
                                                   : "Tick the curves to draw. Type to rename one.",
                                    Tone::Muted));
    for (const Curve& curve : curves)
        column->addLayout(makeCurveRow(curve.key, curve.name));
    if (!drawing_.extras.empty())
        column->addWidget(makeParagraph("To add another run's models, tick them under Runs.", Tone::Muted));
    if (!chart.markers.empty())
        column->addWidget(makeSwitch("markers"));
    if (std::ranges::any_of(chart.series, [](const Series& series) { return !series.remark.isEmpty(); }))
        column->addWidget(makeSwitch("auc"));
    if (!drawing_.extras.empty()) {
        column->addSpacing(6);
        column->addWidget(makeLabel("For each model", Tone::Heading));
    }
    for (const auto& [key, whyNot] : drawing_.extras)
        column->addWidget(makeSwitch(key, whyNot));
    curvesNote_ = named(makeParagraph(), "Curves note");
    column->addWidget(curvesNote_);
    return figureTabOf(column);
}

QWidget* FigureForm::makePanelsTab(const std::vector<OtherPanel>& others) {
    QStringList ids;
    QStringList names;
    for (const OtherPanel& other : others) {
        if (other.id != drawing_.id) {
            ids << other.id;
            names << other.name;
        }
    }
    auto* list = new CheckList("Other panels");
    connect(list, &QListWidget::itemChanged, this, [this, list, ids](const QListWidgetItem* item) {
        QStringList chosen = otherPanelsOf(choices());
        chosen.removeAll(ids[list->row(item)]);
        if (item->checkState() == Qt::Checked)
            chosen << ids[list->row(item)];
        choose("panels", chosen.join(','));
    });
    refreshers_.emplace_back([this, list, ids, names] {
        QStringList ticked;
        for (const QString& id : otherPanelsOf(choices()))
            ticked << names.value(ids.indexOf(id));
        list->showChecks(names, ticked);
    });
    QFormLayout* form = makeFigureRows();
    addWord(form, "columns");
    QBoxLayout* column = makeColumn(
        {makeParagraph("This chart is panel A. Tick others to add them as B, C and so on.", Tone::Muted),
         {list, 1},
         form});
    return figureTabOf(column);
}

void FigureForm::addNumber(QFormLayout* form, const QString& key, const QString& unit, int decimals,
                           double step) {
    const FigureKey& known = figureKey(key);
    auto* box = named(new TypedSpinBox, known.label);
    box->setDecimals(decimals);
    box->setRange(known.least, known.most);
    box->setSingleStep(step);
    box->setSuffix(unit);
    box->setKeyboardTracking(false);
    form->addRow(known.label, box);
    connect(box, &QDoubleSpinBox::valueChanged, this,
            [this, key](double value) { choose(key, formatTyped(value)); });
    refreshers_.emplace_back([this, box, key] {
        const double chosen = figureValue(choices(), key).toDouble();
        const double value = chosen > 0       ? chosen
                             : key == "width" ? size_.centimetres.width()
                                              : size_.centimetres.height();
        const QSignalBlocker quiet(box);
        if (box->value() != value)
            box->setValue(value);
    });
}

void FigureForm::addWord(QFormLayout* form, const QString& key) {
    const FigureKey& known = figureKey(key);
    QComboBox* combo = makeCombo(known.label, known.wordLabels);
    form->addRow(known.label, combo);
    connect(combo, &QComboBox::activated, this, [this, &known](int index) {
        if (known.name == "preset")
            edit([&](Choices& all) { choosePreset(all, known.words[index]); });
        else
            choose(known.name, known.words[index]);
    });
    refreshers_.emplace_back([this, combo, &known] {
        combo->setCurrentIndex(static_cast<int>(known.words.indexOf(figureValue(choices(), known.name))));
    });
}

void FigureForm::addFont(QFormLayout* form) {
    const QStringList families = QStringList("As in the window") + QFontDatabase::families();
    QComboBox* combo = makeCombo(figureKey("font").label, families);
    form->addRow(combo->objectName(), combo);
    connect(combo, &QComboBox::activated, this,
            [this, combo](int index) { choose("font", index == 0 ? QString() : combo->itemText(index)); });
    refreshers_.emplace_back([this, combo, families] {
        const QString font = figureValue(choices(), "font");
        // A project may name a font that this computer lacks.
        const QStringList items =
            font.isEmpty() || families.contains(font) ? families : families + QStringList(font);
        setItems(combo, items, font.isEmpty() ? 0 : static_cast<int>(items.indexOf(font)));
    });
}

void FigureForm::addText(QFormLayout* form, const QString& key,
                         std::function<QString(const Drawing&)> usual) {
    QLineEdit* field = makeField(figureKey(key).label);
    field->setPlaceholderText("None");
    form->addRow(field->objectName(), field);
    connect(field, &QLineEdit::textEdited, this, [this, key, usual](const QString& text) {
        memory_.edit(panelOfWords().id, [&](Choices& all) {
            all[key] = text;
            if (text == usual(panelOfWords()))
                all.erase(key);
        });
    });
    refreshers_.emplace_back([this, form, field, key, usual = std::move(usual)] {
        showInField(field,
                    choiceOf(choicesOf(memory_.views(), panelOfWords().id), key, usual(panelOfWords())));
        form->setRowVisible(field, key == "title" || panelOfWords().chart);
    });
}

QWidget* FigureForm::makeSwitch(const QString& key, const QString& whyNot) {
    const QString& label = figureKey(key).label;
    auto* box = named(new QCheckBox(label), label);
    connect(box, &QCheckBox::clicked, this, [this, key](bool on) { choose(key, on ? "on" : "off"); });
    refreshers_.emplace_back([this, box, key, whyNot] {
        box->setChecked(isFigureOn(choices(), key));
        box->setEnabled(whyNot.isEmpty() || box->isChecked());
    });
    return whyNot.isEmpty() ? box : widgetOf(makeColumn({box, makeParagraph(whyNot, Tone::Muted)}, 2));
}

QLayout* FigureForm::makeCurveRow(const QString& key, const QString& name) {
    auto* shown = named(new QCheckBox, "Draw " + name);
    QLineEdit* field = makeField("Name of " + name);
    field->setPlaceholderText("Not in the legend");
    connect(shown, &QCheckBox::clicked, this,
            [this, key](bool on) { edit([&](Choices& all) { showCurve(all, key, on); }); });
    connect(field, &QLineEdit::textEdited, this, [this, key, name](const QString& text) {
        edit([&](Choices& all) {
            all[curveNamePrefix + key] = text;
            if (text == name)
                all.erase(curveNamePrefix + key);
        });
    });
    refreshers_.emplace_back([this, shown, field, key, name] {
        shown->setChecked(!hiddenCurves(choices()).contains(key));
        field->setEnabled(shown->isChecked());
        showInField(field, choiceOf(choices(), curveNamePrefix + key, name));
    });
    return makeRow({shown, {field, 1}}, 0);
}

Choices FigureForm::choices() const {
    return choicesOf(memory_.views(), drawing_.id);
}

void FigureForm::edit(const std::function<void(Choices&)>& change) {
    memory_.edit(drawing_.id, change);
}

void FigureForm::choose(const QString& key, const QString& value) {
    edit([&](Choices& all) {
        all.erase(key);
        if (figureValue(all, key) != value)
            all[key] = value;
    });
}

const Drawing& FigureForm::panelOfWords() const {
    return panels_[std::max(0, panelOfWords_->currentIndex())];
}

void FigureForm::showFigure(const ComposedFigure& figure, const ExportSize& size) {
    panels_ = figure.panels;
    size_ = size;
    QStringList letters;
    for (const Drawing& panel : panels_)
        letters << QString("Panel %1: %2")
                       .arg(QChar('A' + static_cast<int>(letters.size())), panel.title.section(':', 0, 0));
    setItems(panelOfWords_, letters,
             std::clamp(panelOfWords_->currentIndex(), 0, static_cast<int>(letters.size()) - 1));
    panelOfWords_->setVisible(panels_.size() > 1);
    if (drawing_.chart)
        showText(curvesNote_, panels_.front().note, Tone::Warning);
    showChoices();
}

void FigureForm::showChoices() {
    for (const auto& refresh : refreshers_)
        refresh();
}

} // namespace claimlens

#include "app/cli/figure_arguments.h"

#include "engine/core/text.h"
#include "widgets/decision/decision_figures.h"

#include <QFileInfo>
#include <QFontDatabase>

#include <algorithm>

namespace claimlens {
namespace {

void requireFont(const QString& font) {
    static const QStringList kinds{"", "serif", "sans-serif", "monospace"};
    if (!kinds.contains(font) && !QFontDatabase::families().contains(font, Qt::CaseInsensitive))
        throw UsageError(QString("No font here is named %1. Give serif, sans-serif or one such as %2.")
                             .arg(quoted(font), listed(QFontDatabase::families())));
}

void requirePanels(const QString& panels, const QStringList& models) {
    const QStringList known = figureIds() + modelPanelIds(models);
    for (const QString& id : otherPanelsOf({{"panels", panels}}))
        if (!known.contains(id))
            throw UsageError(
                QString("There is no panel %1. There are %2.").arg(quoted(id), listed(known, known.size())));
}

/// On the charts that have a curve for each model, `curve` must be one of them.
QString curveNamed(const QString& curve, const QString& figure, const ModelNames& models) {
    if (!models || curve == equalCostKey || figure == "scores" || figure == "rates")
        return curve;
    return models->at(static_cast<qsizetype>(indexOfModel(*models, curve)));
}

void assignFigureChoice(Choices& choices, const QString& figure, const QString& key, const QString& value,
                        const ModelNames& models) {
    if (key == "models") {
        QStringList shown;
        for (const QString& name : models && models->contains(value) ? QStringList(value) : value.split(','))
            shown << curveNamed(name.trimmed(), {}, models);
        for (const QString& model : models.value_or(QStringList()))
            showCurve(choices, model, shown.contains(model));
    } else if (key.startsWith(curveNamePrefix)) {
        choices[curveNamePrefix + curveNamed(key.mid(curveNamePrefix.size()), figure, models)] = value;
    } else if (key.startsWith(curveShownPrefix)) {
        const FigureKey shown{key, {}, FigureKey::Kind::Switch};
        showCurve(choices, curveNamed(key.mid(curveShownPrefix.size()), figure, models),
                  shown.checked(value) == "on");
    } else {
        if (key == "panels" && models)
            requirePanels(value, *models);
        if (key == "font")
            requireFont(value);
        choices[key] = figureKey(key).checked(value);
    }
}

/// With the hidden models as the list of the others, and without what names a model of another run.
QStringList assignmentsOf(Choices choices, const QString& figure, const QStringList& models) {
    QStringList shown = models;
    if (figure != "scores" && figure != "rates") {
        for (const QString& curve : hiddenCurves(choices))
            shown.removeAll(curve);
        const bool canBeListed = !shown.isEmpty() && !shown.join(QString()).contains(',');
        std::erase_if(choices, [&](const auto& choice) {
            const QString curve = choice.first.section('.', 1);
            const bool isOfNoModel = !curve.isEmpty() && curve != equalCostKey && !models.contains(curve);
            return isOfNoModel || (canBeListed && choice.first.startsWith(curveShownPrefix));
        });
        if (canBeListed && shown != models)
            choices["models"] = shown.join(',');
    }
    choices.erase("file");
    QStringList assignments;
    for (const auto& [key, value] : choices)
        assignments << key + '=' + value;
    return assignments;
}

/// Empty unless the last look was at one of the present models.
QString revealedModelOf(const Study& study) {
    for (const ModelResultPointer& model : study.results.models)
        if (study.ledger.hasRevealed(*study.results.plan) &&
            study.ledger.looks().back().modelTitle == model->title)
            return model->name;
    return {};
}

} // namespace

QStringList figureIds() {
    return decisionChartKeys + QStringList(matricesId);
}

ViewChoices figureChoicesFrom(const QCommandLineParser& parser, const ModelNames& models) {
    QStringList exported = figureIds();
    exported.removeIf([&](const QString& id) { return !parser.isSet("export-" + id); });
    if (exported.isEmpty())
        exported << figureIds().front();

    ViewChoices views;
    for (const QString& text : parser.values("figure")) {
        if (!text.contains('='))
            throw UsageError(QString("--figure takes KEY=VALUE, not %1.").arg(quoted(text)));
        const QString key = text.section('=', 0, 0).trimmed();
        const bool isForOne = key.contains('.') && figureIds().contains(key.section('.', 0, 0));
        for (const QString& id : isForOne ? QStringList(key.section('.', 0, 0)) : exported)
            assignFigureChoice(views[id], id, isForOne ? key.section('.', 1) : key, text.section('=', 1),
                               models);
    }
    for (const QString& id : exported) {
        if (parser.isSet("chart-size")) {
            views[id]["width"] = figureKey("width").checked(parser.value("chart-size").section('x', 0, 0));
            views[id]["height"] = figureKey("height").checked(parser.value("chart-size").section('x', 1));
        }
        if (parser.isSet("dpi"))
            views[id]["dpi"] = figureKey("dpi").checked(parser.value("dpi"));
    }
    std::erase_if(views, [](const auto& view) { return view.second.empty(); });
    for (const auto& [id, choices] : views)
        if (isFigureOn(choices, "test") && !parser.isSet("reveal-test"))
            throw UsageError("A figure has a test curve only with --reveal-test.");
    return views;
}

void checkFigureOptions(const QCommandLineParser& parser, const ModelNames& models) {
    for (const auto& [id, choices] : figureChoicesFrom(parser, models)) {
        const QSizeF centimetres(figureValue(choices, "width").toDouble(),
                                 figureValue(choices, "height").toDouble());
        if (!centimetres.isEmpty() && parser.value("export-" + id).endsWith(".png", Qt::CaseInsensitive))
            ExportSize{centimetres, qRound(figureValue(choices, "dpi").toDouble())}.check();
    }
}

QStringList figureArguments(const Study& study) {
    QStringList models;
    for (const ModelResultPointer& model : study.results.models)
        models << model->name;
    QStringList chosen = figureIds();
    chosen.removeIf([&](const QString& id) { return !study.views.contains(id); });
    const QString revealed = revealedModelOf(study);
    QStringList arguments;
    QStringList files;
    for (const QString& id : models.isEmpty() ? QStringList() : chosen) {
        Choices choices = study.views.at(id);
        // A copied line looks at the test set only where the study already has.
        if (isFigureOn(choices, "test") && !revealed.isEmpty() && !arguments.contains("--reveal-test"))
            arguments << "--reveal-test"
                      << "--model" << revealed;
        if (revealed.isEmpty())
            choices.erase("test");
        for (const QString& assignment : assignmentsOf(choices, id, models))
            arguments << "--figure"
                      << (chosen == QStringList(figureIds().front()) ? QString() : id + '.') + assignment;
        const QString file = QFileInfo(choiceOf(choices, "file")).fileName();
        if (!file.isEmpty() && !files.contains(file))
            arguments << "--export-" + id << file;
        files << file;
    }
    return arguments;
}

} // namespace claimlens

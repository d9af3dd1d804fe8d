#include "app/cli/wording_arguments.h"

#include "app/cli/option_values.h"
#include "engine/core/errors.h"
#include "engine/core/text.h"

namespace claimlens {
namespace {

const std::array<std::pair<const char*, QString Wording::*>, 5> wordOptions{
    {{"noun", &Wording::row},
     {"plural", &Wording::rows},
     {"flag-action", &Wording::flag},
     {"pass-action", &Wording::pass},
     {"currency", &Wording::currency}}};

Wording wordsOfPreset(Preset preset) {
    DecisionSettings decision;
    applyPreset(preset, decision);
    return decision.wording;
}

} // namespace

void addWordingOptions(QCommandLineParser& parser) {
    parser.addOptions({
        {"preset",
         "With textbook, errors are counted and not priced, at a threshold of one half and with no "
         "calibration.",
         "NAME"},
        {"noun", "What a row is called. By default claim.", "WORD"},
        {"plural", "Its plural, where that is irregular.", "WORD"},
        {"flag-action", "What is done with a flagged row. By default review.", "WORD"},
        {"pass-action", "What is done with any other. By default pass.", "WORD"},
        {"currency", "A sign or code to show with amounts, such as £ or CHF.", "SIGN"},
    });
}

Preset presetFrom(const QCommandLineParser& parser) {
    if (!parser.isSet("preset"))
        return Preset::Costs;
    return chosenWord<Preset>("preset", parser.value("preset"), presetKeys);
}

Wording wordingFrom(const QCommandLineParser& parser) {
    Wording wording = wordsOfPreset(presetFrom(parser));
    wording.rows.clear();
    for (const auto& [option, word] : wordOptions)
        if (parser.isSet(option))
            wording.*word = parser.value(option);
    return checkedWording(wording);
}

QStringList wordingArguments(const Wording& wording) {
    const Preset preset = presetOf({.wording = wording});
    QStringList arguments;
    if (preset != Preset::Costs)
        arguments << "--preset" << presetKeys[static_cast<int>(preset)];
    Wording unsaid = wordsOfPreset(preset);
    unsaid.rows = pluralOf(wording.row);
    for (const auto& [option, word] : wordOptions)
        if (wording.*word != unsaid.*word)
            arguments << QString("--") + option << wording.*word;
    return arguments;
}

void failingInWords(const Wording& wording, const std::function<void()>& work) {
    try {
        work();
    } catch (const UsageError& error) {
        throw UsageError(error.message(wording));
    } catch (const Error& error) {
        throw DataError(error.message(wording));
    }
}

} // namespace claimlens

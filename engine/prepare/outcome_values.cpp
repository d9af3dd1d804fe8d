#include "engine/prepare/outcome_values.h"

#include "engine/core/text.h"
#include "engine/core/typed_number.h"
#include "engine/prepare/yes_no.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <map>

namespace claimlens {
namespace {

bool isUndecided(const QString& value) {
    static const QRegularExpression undecided(
        R"(^(\?+|-+|n/?a|tb[acd]|unk|maybe|(still |re ?)?open(ed)?( (case|claim))?|missing|outstanding|ongoing|inconclusive|)"
        R"(un(decided|determined|resolved|clear|sure|certain|labell?ed|verified|assessed|reviewed|investigated)|)"
        R"((under|in|being) (review|investigation|assessment|progress|process)|investigating|(don't|do not) know|)"
        R"(not (yet )?(known|available|decided|determined|assessed|reviewed|investigated|checked)( yet)?|)"
        R"(not yet .+|open ?[-:(/].+|to be (confirmed|decided|determined)|no (decision|outcome|data)( yet)?|)"
        R"(unbekannt|offen|ausstehend|in (prüfung|bearbeitung)|inconnue?|ouverte?|en (cours|attente)|)"
        R"(desconocid[oa]|pendiente|abiert[oa]|onbekend)$|\b(unknown|pending|awaiting)\b)");
    return levelKey(value).replace('_', ' ').contains(undecided);
}

} // namespace

OutcomeValues::OutcomeValues(QStringList values, ColumnType type)
    : values_(std::move(values)), holdsNumbers_(type == ColumnType::Number) {
    // Among kinds of loss such as F, T, S and Y, or counts from 0 to 3, T or 1 is no yes.
    std::array<std::size_t, 2> noAndYes{};
    std::size_t others = 0;
    for (const QString& value : values_) {
        if (const auto yes = yesOrNo(value))
            ++noAndYes[*yes ? 1 : 0];
        else if (holdsNumbers_ || !isUndecided(value))
            ++others;
    }
    isYesOrNo_ = others == 0 || (!holdsNumbers_ && noAndYes[0] > 0 && noAndYes[0] + noAndYes[1] > others);
    for (const QString& value : values_)
        answers_ << answerKey(value);
}

QString OutcomeValues::spellingKey(const QString& value) const {
    if (!holdsNumbers_)
        return levelKey(value);
    // The column's own values are written plainly, and only what the user typed needs more.
    bool isPlain = false;
    const double plain = value.toDouble(&isPlain);
    const std::optional<double> number = isPlain ? plain : parseTypedNumber(value);
    return number ? formatExact(*number) : levelKey(value);
}

QString OutcomeValues::answerKey(const QString& value) const {
    QString spelling = spellingKey(value);
    if (const auto yes = isYesOrNo_ ? yesOrNo(spelling) : std::nullopt)
        return *yes ? "1" : "0";
    return spelling;
}

std::vector<std::size_t> OutcomeValues::sameAs(const QString& wanted) const {
    const QString answer = answerKey(wanted);
    std::vector<std::size_t> indexes;
    for (qsizetype index = 0; index < answers_.size(); ++index)
        if (answers_[index] == answer)
            indexes.push_back(index);
    return indexes;
}

Labels OutcomeValues::classesUnder(const OutcomeDefinition& definition) const {
    Labels classes;
    for (const QString& value : values_)
        classes.push_back(!holdsNumbers_ && isUndecided(value) ? noClass : 0);
    for (const QString& positive : definition.positives)
        for (const std::size_t index : sameAs(positive))
            classes[index] = 1;
    for (const QString& negative : definition.negatives)
        for (const std::size_t index : sameAs(negative))
            if (spellingKey(values_[index]) == spellingKey(negative))
                classes[index] = 0;
    return classes;
}

QStringList OutcomeValues::valuesOf(ClassIndex label, const OutcomeDefinition& definition) const {
    const Labels classes = classesUnder(definition);
    QStringList members;
    for (qsizetype index = 0; index < values_.size(); ++index)
        if (classes[index] == label)
            members << values_[index];
    return members;
}

std::vector<std::size_t> OutcomeValues::representatives(const std::vector<std::size_t>& counts,
                                                        const Labels& classes) const {
    std::map<std::pair<ClassIndex, QString>, std::size_t> commonest;
    for (std::size_t index = 0; index < counts.size(); ++index) {
        std::size_t& best = commonest.try_emplace({classes[index], answers_[index]}, index).first->second;
        best = counts[index] > counts[best] ? index : best;
    }
    std::vector<std::size_t> indexes;
    indexes.reserve(commonest.size());
    for (const auto& [answer, index] : commonest)
        indexes.push_back(index);
    std::ranges::sort(indexes);
    return indexes;
}

OutcomeDefinition OutcomeValues::withTicked(OutcomeDefinition definition, const QStringList& ticked,
                                            bool undecidedAreNegative) const {
    QSet<QString> unticked;
    for (const QString& value : valuesOf(1, definition))
        if (!ticked.contains(value))
            unticked << answerKey(value);
    definition.positives = ticked;
    definition.positives.removeIf([&](const QString& value) { return unticked.contains(answerKey(value)); });
    definition.negatives.clear();
    if (undecidedAreNegative)
        definition.negatives = valuesOf(noClass, definition);
    return definition;
}

OutcomeDefinition OutcomeValues::takenLiterally(OutcomeDefinition definition) const {
    QSet<QString> named;
    for (const QString& positive : definition.positives)
        named << spellingKey(positive);
    for (const QString& value : valuesOf(1, definition) + valuesOf(noClass, definition))
        if (!named.contains(spellingKey(value)))
            definition.negatives << value;
    return definition;
}

} // namespace claimlens

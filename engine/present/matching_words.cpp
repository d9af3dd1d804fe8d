#include "engine/present/matching_words.h"

#include "engine/core/text.h"
#include "engine/study/study_data.h"

namespace claimlens {
namespace {

class ChangeWriter {
public:
    ChangeWriter(const Wording& wording, std::uint64_t rowCount) : wording_(wording), rowCount_(rowCount) {}

    QString operator()(const OtherUnit& unit) const {
        if (unit.inFile.isEmpty())
            return wording_.say("The numbers have no unit, and the study's were in %1.", unit.inStudy);
        if (unit.inStudy.isEmpty())
            return wording_.say("The numbers are in %1, and the study's had no unit.", unit.inFile);
        return wording_.say("The numbers are in %1, and the study's were in %2.", unit.inFile, unit.inStudy);
    }

    QString operator()(const UnreadableCells& unreadable) const {
        return wording_.say("%1 something other than a %2, such as %3.", have(unreadable.cells.count),
                            typeName(unreadable.type), example(unreadable.cells));
    }

    QString operator()(const ManyGaps& gaps) const {
        return wording_.say("%1 no value here. In the study, %2 lacked one.", have(gaps.count),
                            gaps.shareInStudy == 0 ? "none" : formatPercent(gaps.shareInStudy));
    }

    QString operator()(const UnknownLevels& levels) const {
        QString sentence = wording_.say("%1 a level that the study does not know, such as %2.",
                                        have(levels.cells.count), example(levels.cells));
        if (levels.vanished.isEmpty())
            return sentence;
        QStringList vanished;
        for (const QString& level : levels.vanished)
            vanished << quoted(level);
        return sentence + wording_.say(vanished.size() == 1 ? " The study's %1 is absent."
                                                            : " The study's %1 are absent.",
                                       listed(vanished));
    }

    QString operator()(const OtherScale& scale) const {
        return wording_.say("Most numbers are many times %1 than the study's, which were about %2, such as "
                            "%3. They may be in another unit.",
                            scale.isLarger ? "larger" : "smaller", formatNumber(scale.medianInStudy),
                            example(scale.cells));
    }

    QString operator()(const FarOutside& far) const {
        return wording_.say("%1 a number far outside the study's %2 to %3, such as %4. It may be a code, or "
                            "in another unit.",
                            have(far.cells.count), formatNumber(far.least), formatNumber(far.most),
                            example(far.cells));
    }

    QString operator()(const NoProbabilities& scores) const {
        return wording_.say("%1 a score outside 0 to 1, such as %2, and the study's were probabilities.",
                            have(scores.cells.count), example(scores.cells));
    }

    QString operator()(const NoAmounts& gaps) const {
        return wording_.say("%1 no number, first on line %2, and cannot be decided without one.",
                            have(gaps.cells.count), QString::number(gaps.cells.line));
    }

    QString operator()(const ManyUnmatched& keys) const {
        return wording_.say(
            "%1 no match in %2. In the study, %3 lacked one.%4", have(keys.count), keys.file,
            keys.shareInStudy == 0 ? "none" : formatPercent(keys.shareInStudy),
            keys.isStudyTable ? " That is the table as the study had it: give a newer one to join." : "");
    }

private:
    /// "12 of 80 claims have"
    QString have(std::uint64_t count) const {
        if (rowCount_ == 1)
            return wording_.say("The {claim} has");
        if (count == rowCount_)
            return wording_.say("All %1 have", wording_.counted(count));
        return wording_.say(count == 1 ? "%1 of %2 has" : "%1 of %2 have", formatCount(count),
                            wording_.counted(rowCount_));
    }

    QString example(const CellTally& cells) const {
        return wording_.say("%1 on line %2", quoted(cells.text), QString::number(cells.line));
    }

    const Wording& wording_;
    std::uint64_t rowCount_;
};

} // namespace

QString describeChange(const ColumnChange& change, const Wording& wording) {
    return std::visit(ChangeWriter(wording, change.rowCount), change.how);
}

QString effectOfAccepting(const ColumnChange& change, const Wording& wording) {
    if (change.is<NoAmounts>())
        return wording.say("such {claims} are written as undecided.");
    if (change.is<NoProbabilities>())
        return "they are written as scores, and held to the same threshold.";
    if (change.is<UnreadableCells>() || change.is<ManyGaps>())
        return "such cells count as missing.";
    if (change.is<ManyUnmatched>())
        return "their joined columns count as missing.";
    if (change.is<UnknownLevels>())
        return "such a level counts as a rare one, or as the commonest.";
    return "the numbers are used as they stand, with nothing converted.";
}

QString inWords(const ColumnChange& fact, const Wording& wording) {
    return wording.say("Column %1: %2", quoted(fact.column), describeChange(fact, wording));
}

QString inWords(const RefusedChanges& fact, const Wording& wording) {
    QStringList lines{wording.say("The file differs from the study's in %1, in a way that would change "
                                  "decisions.",
                                  counted(fact.changes.size(), "column"))};
    for (const ColumnChange& change : fact.changes)
        lines << inWords(change, wording);
    return lines.join('\n');
}

QString inWords(const SecondFileUnreadable& fact, const Wording& wording) {
    return wording.say("The second file cannot be used. %1", fact.why.text(wording));
}

QString inWords(const AppendedFileUnreadable& fact, const Wording& wording) {
    return wording.say("%1 cannot be appended. %2", fact.file, fact.why.text(wording));
}

QString inWords(const MatchedLevels& fact, const Wording& wording) {
    QStringList pairs;
    for (const auto& [inFile, inStudy] : fact.spellings)
        pairs << wording.say(pairs.isEmpty() ? "%1 was read as %2" : "%1 as %2", quoted(inFile),
                             quoted(inStudy));
    return wording.say("In column %1, %2.", quoted(fact.column), listed(pairs));
}

} // namespace claimlens

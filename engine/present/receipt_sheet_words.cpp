#include "engine/core/text.h"
#include "engine/pipeline/score_file.h"
#include "engine/pipeline/worklist/receipt_sheet.h"
#include "engine/present/receipt_words.h"

#include <QFileInfo>

namespace claimlens {
namespace {

QStringList howToReadTheList(const ScoringReceipt& receipt, const ScoredContents& contents) {
    const Wording& wording = receipt.wording();
    QStringList lines;
    if (!contents.holdsProbabilities)
        lines << wording.say("The {claims} are ranked by score, highest first.");
    else if (receipt.decisionNames.size() == 2 && !wording.countsErrors)
        lines << wording.say(
            "The {claims} are ranked by what {reviewing} each is expected to save%1, after its cost.",
            wording.currency.isEmpty() ? QString() : " in " + wording.currency);
    else
        lines << wording.say("The {claims} are ranked by {expected saving|margin}, highest first.");
    if (receipt.decisionNames.size() == 2 && receipt.policy.usualRule.weighsEachClaim &&
        receipt.policy.steering.varies())
        lines << wording.say(
            "Each {claim}'s own amount counts, so a large one can be flagged at a low probability.");
    if (!contents.keepsPassed)
        lines << wording.say("Only the flagged {claims} are listed.");
    if (contents.reasonCount == 0)
        return lines;
    lines << wording.say(
        "The reasons are the values that move the model's score most, each beside what was usual in "
        "training. Those marked \"Less likely\" lower the score, and the others raise it. They "
        "show what the model weighs, and prove nothing about {a claim}.");
    if (contents.keepsPassed && !contents.explainsPassed)
        lines << wording.say("In a file this long, only the flagged {claims} have reasons.");
    return lines;
}

} // namespace

QString inWords(const FlaggedOfManyClasses& /*fact*/, const Wording& wording) {
    return wording.say(
        "Only a study of two classes flags {claims}, so this one cannot keep the flagged ones alone.");
}

NoteSheet receiptSheet(const ScoringReceipt& receipt, const QString& input, const ScoredContents& contents) {
    NoteSheet sheet{"Receipt"};
    const auto addSection = [&](const QString& heading, const QStringList& paragraphs) {
        sheet.lines.push_back({{heading}, true});
        for (const QString& paragraph : paragraphs)
            sheet.lines.push_back({{paragraph}});
        sheet.lines.emplace_back();
    };
    addSection(receiptHeadline(receipt), QStringList("Read from " + QFileInfo(input).fileName()) +
                                             acceptedChanges(receipt) + receiptSentences(receipt));
    addSection("How to read the list", howToReadTheList(receipt, contents));
    if (receipt.predictors.empty())
        return sheet;
    const FigureTable checks = receiptTable(receipt);
    sheet.lines.push_back({checks.header, true});
    for (const FigureRow& row : checks.rows) {
        NoteSheet::Line& line = sheet.lines.emplace_back();
        for (const Figure& cell : row.cells)
            line.cells << cell.text;
    }
    return sheet;
}

} // namespace claimlens

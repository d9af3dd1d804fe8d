#include "engine/core/text.h"
#include "engine/export/sql/sql_dialect.h"

namespace claimlens {

QString inWords(const NotExportable& fact, const Wording& wording) {
    using Kind = NotExportable::Kind;
    const QString name = quoted(fact.subject);
    const QString modelFile = " Export a model file instead, and score with that.";
    switch (fact.kind) {
    case Kind::KeepsRows:
        return wording.say("%1 searches the training {claims} themselves, so it cannot be written as SQL. "
                           "Choose another model.",
                           fact.subject);
    case Kind::HoldsRows:
        return wording.say("%1 holds the training {claims} themselves, and a model file holds none. Choose "
                           "another model, or score with the project.",
                           fact.subject);
    case Kind::HoldsHistory:
        return wording.say("%1 rests on a history of the study's own {claims}, and a model file holds none. "
                           "Score with the project.",
                           fact.subject);
    case Kind::History:
        return wording.say("The column %1 looks back over the study's own {claims}, so it cannot be written "
                           "as SQL. Score with the project.",
                           name);
    case Kind::TooManyLeaves:
        return wording.say("%1 has %2 leaves, and SQL can take %3. Train it with fewer trees or leaves.",
                           fact.subject, formatCount(fact.size), formatCount(fact.limit)) +
               modelFile;
    case Kind::TooManyPredictors:
        return wording.say("%1 has %2 predictors, and SQL can take %3.", fact.subject, formatCount(fact.size),
                           formatCount(fact.limit)) +
               modelFile;
    case Kind::FreeText:
        return wording.say("The free text in %1 cannot be cut into words by SQL.", name) + modelFile;
    case Kind::SummarisedJoin:
        return wording.say("The join to %1 summarises rows that share a key, which is not written as SQL.",
                           name) +
               modelFile;
    case Kind::ChangedType:
        return wording.say("The type of %1 is changed after its step, which is not written as SQL.", name) +
               modelFile;
    case Kind::Function:
        return wording.say("As the formula uses it, %1 has no exact counterpart in SQL.", name) + modelFile;
    case Kind::NumberAsText:
        return wording.say("The formula for %1 uses a number or a date as text, which each engine writes in "
                           "its own way.",
                           name) +
               modelFile;
    case Kind::Name:
        return wording.say("The name %1 cannot be quoted for this engine.", name);
    case Kind::UnknownForm:
        break;
    }
    return wording.say("%1 cannot be written as SQL.", fact.subject) + modelFile;
}

} // namespace claimlens

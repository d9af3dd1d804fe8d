#include "engine/project/format1/layouts.h"

namespace claimlens::format1 {
namespace layout {
namespace {

using U8 = std::uint8_t;
using U16 = std::uint16_t;
using U32 = std::uint32_t;
using U64 = std::uint64_t;

template <class Value>
void number(Reader& in, ArchiveWriter& out) {
    out.write(in.number<Value>());
}

template <class Value>
void arrayOf(Reader& in, ArchiveWriter& out) {
    out.writeBytes(in.array(sizeof(Value)));
}

void real(Reader& in, ArchiveWriter& out) {
    number<double>(in, out);
}

void flag(Reader& in, ArchiveWriter& out) {
    out.write(in.flag());
}

void text(Reader& in, ArchiveWriter& out) {
    out.write(in.text());
}

void texts(Reader& in, ArchiveWriter& out) {
    out.write(in.texts());
}

Layout oneOf(std::vector<const char*> names) {
    return [names = std::move(names)](Reader& in, ArchiveWriter& out) {
        const auto index = in.number<U8>();
        ArchiveReader::require(index < names.size());
        out.write(names[index]);
    };
}

Layout maybe(Layout value) {
    return [value = std::move(value)](Reader& in, ArchiveWriter& out) {
        in.flag() ? value(in, out) : out.write(std::nullopt);
    };
}

Layout listOf(Layout item) {
    return [item = std::move(item)](Reader& in, ArchiveWriter& out) {
        out.writeList(in.count(), [&](std::size_t) { item(in, out); });
    };
}

Layout byName(Layout value) {
    return [value = std::move(value)](Reader& in, ArchiveWriter& out) {
        out.writeRecord([&] {
            for (std::size_t left = in.count(); left > 0; --left) {
                text(in, out);
                value(in, out);
            }
        });
    };
}

Layout record(Fields fields) {
    return [fields = std::move(fields)](Reader& in, ArchiveWriter& out) {
        out.writeRecord([&] { copyFields(fields, in, out); });
    };
}

Layout columnType() {
    return oneOf({"number", "category", "date"});
}

Layout role() {
    return oneOf({"predictor", "afterwards", "identifier", "excluded", "score", "outcome", "split",
                  "constant", "date"});
}

Layout interval() {
    return record({{"low", real}, {"high", real}});
}

Layout decision() {
    const Layout loss = record({{"fixed", real}, {"share", real}, {"column", text}});
    const Layout metric = oneOf({"sensitivity", "specificity", "precision"});
    return record({{"losses", record({{"classCount", number<U32>}, {"cells", listOf(loss)}})},
                   {"origin", oneOf({"formula", "trainingMinimum", "target", "hand"})},
                   {"handThreshold", real},
                   {"target", record({{"metric", metric}, {"atLeast", real}})},
                   {"capacity", maybe(record({{"amount", real}, {"isPercent", flag}}))},
                   {"sizeColumn", text}});
}

Layout ledger() {
    const Layout look =
        record({{"modelTitle", text},
                {"rule", text},
                {"confusion", record({{"classCount", number<U32>}, {"counts", arrayOf<U64>}})},
                {"cost", real},
                {"saving", real},
                {"reference", text},
                {"auc", maybe(real)},
                {"aucInterval", maybe(interval())},
                {"testFingerprint", number<U64>}});
    return record({{"looks", listOf(look)},
                   {"changes", number<U32>},
                   {"changesAtLastLook", number<U32>},
                   {"reshuffles", number<U32>},
                   {"trainedFingerprint", maybe(number<U64>)}});
}

Layout sourceFile() {
    const Layout decimalMark = maybe(oneOf({"point", "comma"}));
    const Layout dateOrder = maybe(oneOf({"dayFirst", "monthFirst"}));
    const Layout options = record(
        {{"encoding", text},
         {"separator", maybe(number<char>)},
         {"headerLine", maybe(number<U64>)},
         {"decimalMark", decimalMark},
         {"dateOrder", dateOrder},
         {"sheet", text},
         {"keepAllRows", flag},
         {"columns", byName(record({{"type", maybe(columnType())}, {"missingMarkers", maybe(texts)}}))}});
    const Layout marker = record({{"text", text}, {"count", number<U64>}, {"readAsMissing", flag}});
    const Layout noteKind =
        oneOf({"rowsSetAside", "blankRows", "shortRows", "noHeader", "columnRenamed", "emptyColumn",
               "missingMarkers", "strayValues", "levelsMerged", "keptAsText", "convention", "otherSheets",
               "similarLevels", "rowsInsideCell", "mixedCurrencies"});
    const Layout note =
        record({{"kind", noteKind}, {"line", number<U64>}, {"column", text}, {"message", text}});
    const Layout report = record({{"encoding", text},
                                  {"separator", maybe(number<char>)},
                                  {"headerLine", number<U64>},
                                  {"decimalMark", decimalMark},
                                  {"dateOrder", dateOrder},
                                  {"sheets", texts},
                                  {"sheet", text},
                                  {"markers", byName(listOf(marker))},
                                  {"setAside", listOf(record({{"line", number<U64>}, {"text", text}}))},
                                  {"findings", listOf(note)}});
    return record({{"path", text}, {"options", options}, {"report", report}});
}

Fields preparation() {
    const Layout source = record({{"kind", oneOf({"asItIs", "month", "weekday", "daysBetween"})},
                                  {"column", text},
                                  {"columnType", columnType()},
                                  {"secondColumn", text}});
    const Layout predictor = record({{"name", text},
                                     {"isCategory", flag},
                                     {"feature", number<std::int32_t>},
                                     {"indicatorFeature", number<std::int32_t>},
                                     {"missingInTraining", number<U64>},
                                     {"fill", real},
                                     {"minimum", real},
                                     {"maximum", real},
                                     {"levelOf", byName(number<U16>)},
                                     {"missingLevel", number<U16>},
                                     {"unseenLevel", number<U16>},
                                     {"pooledLevels", number<U64>}});
    const Layout feature = record(
        {{"name", text}, {"predictor", number<U32>}, {"levels", texts}, {"centre", real}, {"spread", real}});
    return {{"predictors", listOf(source)},
            {"preparation", record({{"predictors", listOf(predictor)}, {"schema", listOf(feature)}})}};
}

Fields modelHead() {
    const Layout tuning = record({{"parameter", text},
                                  {"measure", text},
                                  {"candidates", arrayOf<double>},
                                  {"results", arrayOf<double>},
                                  {"chosen", number<U32>}});
    return {{"title", text},
            {"series", number<U32>},
            {"givesProbabilities", flag},
            {"nestedAuc", maybe(real)},
            {"nestedInterval", maybe(interval())},
            {"tuning", maybe(tuning)},
            {"summary", text},
            {"notes", texts},
            {"fitSeconds", real},
            {"predictSeconds", real}};
}

Fields tree() {
    const Layout node = record({{"counts", arrayOf<U32>},
                                {"left", number<U32>},
                                {"feature", number<U32>},
                                {"threshold", real},
                                {"leftLevels", arrayOf<U16>},
                                {"strength", real}});
    const Layout step = record({{"penalty", real},
                                {"leaves", number<U32>},
                                {"trainingLoss", real},
                                {"heldOutLoss", maybe(real)},
                                {"standardError", real}});
    return {
        {"largest",
         record({{"nodes", listOf(node)}, {"classWeights", arrayOf<double>}, {"smoothing", number<U32>}})},
        {"steps", listOf(step)},
        {"chosenStep", number<U32>},
        {"loss", oneOf({"brier", "error"})}};
}

Fields forest() {
    return {{"options", record({{"trees", number<U32>},
                                {"minLeaf", number<U32>},
                                {"featuresPerSplit", number<U32>},
                                {"votes", flag},
                                {"seed", number<U64>}})},
            {"binning", record({{"cuts", listOf(arrayOf<double>)}, {"levelCounts", arrayOf<U32>}})}};
}

Fields neighbours() {
    const Layout points = record({{"numberCount", number<U64>},
                                  {"categoryCount", number<U64>},
                                  {"numbers", arrayOf<double>},
                                  {"levels", arrayOf<U16>}});
    return {{"k", number<U64>},
            {"rule",
             record({{"weights", oneOf({"equal", "inverseDistance"})}, {"classWeights", arrayOf<double>}})},
            {"reference", record({{"points", points},
                                  {"firstRow", arrayOf<U32>},
                                  {"rows", arrayOf<U32>},
                                  {"labels", arrayOf<U8>}})}};
}

Fields regression() {
    const Layout effect = record({{"mean", real}, {"slope", real}, {"ofLevel", arrayOf<double>}});
    const Layout equation =
        record({{"outcome", number<U8>}, {"baseline", real}, {"effects", listOf(effect)}});
    const Layout wald =
        record({{"standardError", real}, {"z", real}, {"p", real}, {"low", real}, {"high", real}});
    const Layout coefficient = record({{"term", text},
                                       {"outcome", number<U8>},
                                       {"estimate", real},
                                       {"isPenalised", flag},
                                       {"test", maybe(wald)}});
    const Layout likelihoodRatio =
        record({{"statistic", real}, {"degreesOfFreedom", number<U64>}, {"p", real}});
    return {{"equations", listOf(equation)},
            {"table", record({{"coefficients", listOf(coefficient)},
                              {"referenceClass", number<U8>},
                              {"referenceLevels", texts},
                              {"aliased", texts},
                              {"rows", number<U64>},
                              {"logLikelihood", real},
                              {"nullLogLikelihood", real},
                              {"likelihoodRatio", maybe(likelihoodRatio)},
                              {"notes", texts}})}};
}

Layout calibration() {
    const Layout logistic = record({{"scale", oneOf({"probability", "anyNumber"})},
                                    {"softness", real},
                                    {"centre", real},
                                    {"intercept", real},
                                    {"slope", real}});
    const Layout isotonic = record({{"scores", arrayOf<double>}, {"probabilities", arrayOf<double>}});
    return record(
        {{"curves", listOf(record({{"logistic", maybe(logistic)}, {"isotonic", maybe(isotonic)}}))}});
}

} // namespace
} // namespace layout

void copyFields(const Fields& fields, Reader& in, ArchiveWriter& out) {
    for (const Field& field : fields) {
        out.write(field.name);
        field.layout(in, out);
    }
}

Layouts::Layouts() {
    using namespace layout;
    settings = {{"outcome", record({{"column", text},
                                    {"kind", oneOf({"values", "above", "classes"})},
                                    {"positives", texts},
                                    {"threshold", real}})},
                {"roles", byName(role())},
                {"types", byName(columnType())},
                {"skippedModels", texts}};
    decisionAndLedger = {{"decision", decision()}, {"ledger", ledger()}};
    sources = {{"source", sourceFile()},
               {"second", maybe(record({{"source", sourceFile()}, {"use", oneOf({"validation", "test"})}}))}};
    column = {{"name", text}, {"type", columnType()}};
    categories = {{"levels", texts}, {"codes", arrayOf<std::int32_t>}};
    numbers = {{"numbers", arrayOf<double>}};
    uses = {{"uses", listOf(record({{"role", role()},
                                    {"wasChosen", flag},
                                    {"aloneAuc", maybe(real)},
                                    {"givesOutcomeAway", flag},
                                    {"valuesOnBothSides", number<U64>}}))}};
    outcomeStart = {{"column", number<U32>}, {"description", text}, {"classNames", texts}};
    outcomeEnd = {{"classCounts", arrayOf<U64>}, {"missingCount", number<U64>}};
    preparation = layout::preparation();
    modelHead = layout::modelHead();
    fitted = {{"tree", tree()}, {"forest", forest()}, {"knn", neighbours()}, {"logistic", regression()}};
    // A node is two numbers of 4 bytes.
    forestTree =
        record({{"nodes", arrayOf<U64>}, {"shares", arrayOf<U32>}, {"levelBins", listOf(arrayOf<U8>)}});
    scores = record({{"classCount", number<U32>}, {"values", arrayOf<double>}});
    calibrationAndScores = {{"calibration", calibration()}, {"assessed", scores}};
}

} // namespace claimlens::format1

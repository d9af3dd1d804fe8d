// bench_steps CLAIMS POLICIES REPEATS: times each kind of step on tables that are already read, and prints
// JSON. steps_bench.py makes the tables and sets polars the same work.

#include "engine/core/memory.h"
#include "engine/core/stopwatch.h"
#include "engine/shape/apply_steps.h"
#include "engine/table/read/read_table.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QTextStream>

#include <algorithm>
#include <ctime>

using namespace claimlens;

namespace {

/// The quickest of the runs, and the total of `checked` to show that the peer did the same.
QJsonObject timeStep(const Table& claims, const Step& step, const QString& checked, int repeats) {
    double seconds = HUGE_VAL;
    double processorSeconds = HUGE_VAL;
    double total = 0;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        const std::clock_t start = std::clock();
        const Stopwatch stopwatch;
        const Table table = applySteps(claims, {step}).table;
        seconds = std::min(seconds, stopwatch.seconds());
        processorSeconds =
            std::min(processorSeconds, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
        total = 0;
        for (const double value : table.column(checked).numbers())
            total += std::isnan(value) ? 0 : value;
    }
    return {{"seconds", seconds}, {"processor_seconds", processorSeconds}, {"total", total}};
}

} // namespace

int main(int count, char** arguments) try {
    if (count != 4)
        throw UsageError("Usage: bench_steps CLAIMS POLICIES REPEATS");
    keepFreedMemory();
    const Table claims = readTable(arguments[1]).table;
    const StepFile policies = StepFile::read(arguments[2]);
    const int repeats = QString(arguments[3]).toInt();
    const auto time = [&](const Step& step, const char* checked) {
        return timeStep(claims, step, checked, repeats);
    };
    const auto joinOn = [&](const char* key) {
        return JoinStep{policies, {{key, key}}, {}, {{"limit"}, {"term"}, {"cover"}}};
    };
    const QJsonObject results{
        {"filter", time({FilterStep{R"(AND(amount > 1000, kind <> "Glass"))"}}, "amount")},
        {"formula", time({FormulaStep{"made", R"(IF(kind = "Theft", amount / premium, 0))"}}, "made")},
        {"join on a number", time({joinOn("policy")}, "limit")},
        {"join on a text", time({joinOn("reference")}, "limit")},
        {"history count", time({FormulaStep{"made", "EARLIER_COUNT(policy, filed)"}}, "made")}};
    QTextStream(stdout) << QJsonDocument(results).toJson();
    return 0;
} catch (const std::exception& error) {
    QTextStream(stderr) << error.what() << '\n';
    return 1;
}

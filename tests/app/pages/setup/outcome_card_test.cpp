#include "app/cli/train_line.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/command_run.h"
#include "tests/support/window/window_driver.h"

using namespace claimlens;
using namespace claimlens::testing;

class OutcomeCardTest : public QObject {
    Q_OBJECT

    /// 120 rows with decimal commas, whose outcomes take turns, and whose amounts are 100,5 to 12000,5.
    static QString fileWith(const QStringList& outcomes) {
        QString text = "amount;age;fraud\n";
        for (int row = 0; row < 120; ++row)
            text += QString("%1,5;%2;%3\n")
                        .arg(100 * (1 + row * 7 % 120))
                        .arg(20 + row * 13 % 47)
                        .arg(outcomes[row % outcomes.size()]);
        return writeScratchFile("outcomes.csv", text.toUtf8());
    }

private Q_SLOTS:
    void spellingsAreTickedTogetherAndUndecidedRowsCanBeCounted() {
        WindowDriver ui;
        ui.open(fileWith({"Yes", "Y", "No", "N", "No", "pending"}));
        ui.goTo("Setup");
        QTRY_VERIFY(ui.text("Outcome summary").contains("40 (40.0%). No: 60"));
        VERIFY_CONTAINS(ui.text("Outcome summary"), "undecided (pending): 20 rows");

        ui.click("Undecided are negative");
        QTRY_VERIFY(ui.text("Outcome summary").contains("40 (33.3%)"));
        VERIFY_CONTAINS(trainLineOf(ui.study().study()), "--negative pending");

        ui.toggle("Positive values", "Y");
        QVERIFY(ui.study().settings().outcome.positives.isEmpty());
    }

    void anUnsettledOutcomeIsAskedFor() {
        const QString path = fileWith({"red", "blue"});
        const CommandRun run = runCommand({"train", path, "--outcome", "fraud"});
        QVERIFY(run.status != 0);
        VERIFY_CONTAINS(run.err, "--positive");

        WindowDriver ui;
        ui.open(path);
        ui.goTo("Setup");
        VERIFY_CONTAINS(ui.text("Outcome summary"), "Choose which value");
        ui.toggle("Positive values", "red");
        QTRY_VERIFY(ui.text("Outcome summary").startsWith("red: 60"));
    }

    void typedNumbersFollowTheFile() {
        const QStringList train{"train",   fileWith({"Yes", "No"}), "--outcome", "amount", "--models",
                                "logistic"};
        const CommandRun run =
            runCommand(train + QStringList{"--above", "10.000 €", "--cost-fp", "300", "--cost-fn", "1.200"});
        VERIFY_CONTAINS(run.out, "Above 10,000: 21 ");
        VERIFY_CONTAINS(run.out, "0.200");
        VERIFY_CONTAINS(runCommand(train + QStringList{"--above", "1.234"}).err,
                        "Write it as 1234 or as 1.2340");
    }
};

CLAIMLENS_TEST(OutcomeCardTest)
#include "outcome_card_test.moc"

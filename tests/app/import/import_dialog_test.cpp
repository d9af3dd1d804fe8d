#include "app/cli/command_line.h"
#include "app/cli/import_arguments.h"
#include "app/import/import_dialog.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "widgets/kit/controls.h"

#include <QCheckBox>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QListWidget>

using namespace claimlens;
using namespace claimlens::testing;

namespace {

/// The dialog on a file of these bytes, worked by clicks and keys.
struct ImportDriver {
    ImportDialog dialog;

    explicit ImportDriver(const QByteArray& bytes) : dialog(writeScratchFile("claims.csv", bytes), {}) {
        dialog.show();
    }

    /// Null unless it comes on screen.
    template <class Widget>
    Widget* find(const QString& name) {
        Widget* found = nullptr;
        const auto isShown = [&] {
            for (Widget* widget : dialog.findChildren<Widget*>(name))
                found = widget->isVisible() ? widget : found;
            return found != nullptr;
        };
        return QTest::qWaitFor(isShown) ? found : nullptr;
    }
    bool waitUntilRead() {
        return QTest::qWaitFor([&] { return find<QPushButton>("Open")->isEnabled(); });
    }
    void click(const QString& name) {
        auto* button = find<QAbstractButton>(name);
        QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
    }
    void stepDown(const QString& combo) { QTest::keyClick(find<QComboBox>(combo), Qt::Key_Down); }
    QString cell(const QString& column, std::size_t row) const {
        return dialog.imported().table.column(column).text(row);
    }
};

} // namespace

class ImportDialogTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itShowsWhatWasUnderstoodAndSetAside() {
        ImportDriver driver("Claims\n\nregion;paid\nEU;1,5\nNA;2\nTotal;3,5\n");
        QVERIFY(driver.waitUntilRead());
        QCOMPARE(driver.find<QComboBox>("Separator")->currentText(), "Automatic: Semicolon");
        QCOMPARE(driver.find<QComboBox>("Column names")->currentText(), "Automatic: Line 3");
        QCOMPARE(driver.dialog.findChild<QListWidget*>("Rows set aside")->item(1)->text(),
                 "Line 6: Total | 3,5");
        driver.click("Keep totals and notes as rows");
        QVERIFY(driver.waitUntilRead());
        driver.click("Open");
        QCOMPARE(driver.dialog.result(), QDialog::Accepted);
        QVERIFY(driver.dialog.options().keepAllRows);
        QCOMPARE(driver.cell("paid", 2), "3.5");
    }

    void anAmbiguousFileOpensOnlyOnceItsQuestionIsAnswered() {
        ImportDriver driver("id;paid\na;1,250\nb;2,500\n");
        VERIFY_CONTAINS(driver.find<QLabel>("Question")->text(), "\"1,250\"");
        driver.dialog.accept();
        QVERIFY(driver.dialog.isVisible());
        driver.click("Second reading");
        QVERIFY(driver.waitUntilRead());
        QCOMPARE(driver.dialog.options().decimalMark, std::optional(DecimalMark::Comma));
        QCOMPARE(driver.cell("paid", 0), "1.25");
    }

    void aColumnsMarkersAndTypeCanBeSwitched() {
        ImportDriver driver("region,age\nEU,30\nNA,-999\n");
        QVERIFY(driver.waitUntilRead());
        QCOMPARE(driver.cell("region", 1), "NA");
        driver.click("NA means missing");
        QVERIFY(driver.waitUntilRead());
        QCOMPARE(driver.cell("region", 1), "");

        driver.stepDown("Column type");
        VERIFY_CONTAINS(driver.find<QFrame>("Import problem")->findChild<QLabel*>()->text(),
                        "cannot be read as a number");
        QTest::keyClick(driver.find<QComboBox>("Column type"), Qt::Key_Up);
        QVERIFY(driver.waitUntilRead());

        driver.stepDown("Column");
        auto* field = driver.find<QLineEdit>("Another text that means missing");
        field->setFocus();
        QTest::keyClicks(field, "-999\r");
        QVERIFY(driver.waitUntilRead());
        QVERIFY(driver.dialog.isVisible());
        QCOMPARE(driver.cell("age", 1), "");
    }

    void codesCapsAndTotalsCanBeSwitchedAndTheCommandRepeatsIt() {
        QByteArray bytes = "loss,age\nGlass,-999\nGlass,70+\nTheft total,44\n";
        for (int age = 18; age < 70; ++age)
            bytes += "Glass," + QByteArray::number(age) + '\n';
        ImportDriver driver(bytes);
        QVERIFY(driver.waitUntilRead());
        const auto firstAges = [&] {
            return QStringList{driver.cell("age", 0), driver.cell("age", 1), driver.cell("age", 2)};
        };
        QCOMPARE(firstAges(), QStringList({"", "70", "44"}));
        driver.stepDown("Column");
        for (const char* name : {"-999 means missing", "70+ means missing", "Set aside every total row"}) {
            driver.click(name);
            QVERIFY(driver.waitUntilRead());
        }
        QCOMPARE(firstAges(), QStringList({"-999", "", "18"}));
        QCOMPARE(importArguments(driver.dialog.options()).join(' '), "--drop-totals --missing age=70+");
        driver.click("-999 means missing");
        QVERIFY(driver.waitUntilRead());
        QCOMPARE(driver.cell("age", 0), "");
    }

    void stoppingLeavesNothingToOpenUntilItIsReadAgain() {
        ImportDriver driver("a,b\n1,2\n");
        driver.click("Stop reading");
        QVERIFY(!driver.find<QPushButton>("Open")->isEnabled());
        driver.find<QFrame>("Import problem")->findChild<QPushButton*>()->click();
        QVERIFY(driver.waitUntilRead());
    }

    void everyOptionSurvivesTheCommandLine() {
        const ImportOptions options{
            "windows-1250",
            '\t',
            noHeader,
            DecimalMark::Comma,
            DateOrder::MonthFirst,
            "My sheet",
            true,
            false,
            {{"a=b", {ColumnType::Date, QStringList{"-9", "n, a"}}}, {"c", {{}, QStringList()}}}};
        QCommandLineParser parser;
        addImportOptions(parser);
        QVERIFY(parser.parse(QStringList{"claimlens"} + importArguments(options)));
        QVERIFY(importOptionsFrom(parser) == options);
        QVERIFY(importArguments({}).isEmpty());
    }

    void inspectPrintsFiguresAndFindings() {
        QString printed;
        QString notes;
        QTextStream out(&printed);
        QTextStream err(&notes);
        const QString path = writeScratchFile("few.csv", "paid,kind\n1,a\n?,b\n4,A\n");
        QCOMPARE(runCommandLine({"inspect", path, "--json"}, {out, err}), 0);
        const QJsonDocument json = QJsonDocument::fromJson(printed.toUtf8());
        QCOMPARE(json["rows"], 3);
        QCOMPARE(json["columns"][0], QJsonValue(QJsonObject{{"name", "paid"},
                                                            {"type", "number"},
                                                            {"missing", 1},
                                                            {"mean", 2.5},
                                                            {"min", 1},
                                                            {"max", 4}}));
        QCOMPARE(json["columns"][1]["levels"], 2);
        VERIFY_CONTAINS(notes, "\"?\" (1 cell) means missing");
        QCOMPARE(runCommandLine({"inspect", path, "--decimal", "dot"}, {out, err}), 2);
    }
};

CLAIMLENS_TEST(ImportDialogTest)
#include "import_dialog_test.moc"

#include "engine/models/tree/tree_facts.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

using namespace claimlens;

class FitNoteTest : public QObject {
    Q_OBJECT

    static QString reopened(ArchiveWriter& archive) {
        const QByteArray bytes = archive.finish();
        return textOf(ArchiveReader(bytes).take<FitNote>("note"), {.row = "e-mail", .rows = "e-mails"});
    }

private Q_SLOTS:
    void aSavedFactIsWordedAfresh() {
        ArchiveWriter archive;
        archive("note", noteOf(TreePrunedToRoot{true}));
        const QString text = reopened(archive);
        VERIFY_CONTAINS(text, "every e-mail gets");
        VERIFY_CONTAINS(text, "on error rate");
    }

    void anOldProjectsSentenceStaysAsItWas() {
        ArchiveWriter archive;
        archive("note", QString("8 leaves, %1 {claim}"));
        QCOMPARE(reopened(archive), "8 leaves, %1 {claim}");
    }

    void aFactOfAnUnknownKindKeepsItsWords() {
        ArchiveWriter archive;
        archive.record("note", [&] {
            archive("fact",
                    std::map<QString, QString>{{"kind", "from the future"}, {"text", "All is well."}});
        });
        QCOMPARE(reopened(archive), "All is well.");
    }
};

CLAIMLENS_TEST(FitNoteTest)
#include "fit_note_test.moc"

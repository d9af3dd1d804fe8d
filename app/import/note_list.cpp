#include "app/import/note_list.h"

#include "widgets/kit/controls.h"
#include "widgets/theme/theme.h"

#include <algorithm>

namespace claimlens {

NoteList::NoteList(const QString& name) {
    named(this, name);
    setWordWrap(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void NoteList::showFindings(std::vector<ImportNote> findings) {
    clear();
    std::ranges::stable_sort(findings, std::greater(), &ImportNote::isWarning);
    for (const ImportNote& finding : findings) {
        auto* note =
            new QListWidgetItem((finding.isWarning() ? "Warning: " : "") + inWords(finding, {}), this);
        if (finding.isWarning())
            note->setForeground(theme().warning);
    }
    if (findings.empty())
        addItem("Nothing was set aside, changed or assumed.");
}

} // namespace claimlens

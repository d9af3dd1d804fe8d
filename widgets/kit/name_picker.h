#pragma once

#include <QPushButton>

namespace claimlens {

/// A button that shows some names, and whose menu ticks or unticks one at a time.
class NamePicker : public QPushButton {
    Q_OBJECT

public:
    NamePicker();

    void offer(const QStringList& names) { offered_ = names; }
    /// A name that is not on offer is listed too, so that it can be unticked.
    void showPicked(const QStringList& names);

Q_SIGNALS:
    void picked(const QStringList& names);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fillMenu();
    void showNames();

    QStringList offered_;
    QStringList picked_;
};

} // namespace claimlens

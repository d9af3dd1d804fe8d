#pragma once

#include <QTextBrowser>

namespace claimlens {

/// One page of the manual, set in the product's style. It follows only links within the manual.
class ManualView : public QTextBrowser {
    Q_OBJECT

public:
    ManualView();

    /// Such as "guide.md#keys". Each of `marked` is highlighted.
    void showAddress(const QString& address, const QStringList& marked = {});
    const QString& page() const { return page_; }

Q_SIGNALS:
    void pageShown();

protected:
    QVariant loadResource(int type, const QUrl& name) override;
    void changeEvent(QEvent* event) override;

private:
    void setPage(const QString& page);
    void markWords(const QStringList& words);
    QString resolved(const QUrl& link) const;

    QString page_;
};

} // namespace claimlens

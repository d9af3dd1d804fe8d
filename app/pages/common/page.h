#pragma once

#include <QWidget>

#include <functional>

class QStackedLayout;

namespace claimlens {

class Banner;
class EmptyState;
class OpenStudy;
struct StudyResults;
struct Wording;

/// In the order of the rail.
enum class PageId : std::uint8_t { Start, Data, Setup, Decide, Models, Claims, Learn };

class Page : public QWidget {
    Q_OBJECT

Q_SIGNALS:
    void pageRequested(claimlens::PageId page);
    void trainingRequested();
    /// For the window to show.
    void failed(const QString& message);
    void noted(const QString& message);
};

/// A page about trained models. Without any it says what to do next, and it marks stale ones.
class ResultsPage : public Page {
protected:
    ResultsPage(OpenStudy& study, const QString& iconName);

    /// What the page shows once there are results.
    void setContent(QLayout* layout);
    OpenStudy& study() const { return study_; }

private:
    void showState();

    OpenStudy& study_;
    QStackedLayout* stack_;
    EmptyState* empty_;
    Banner* stale_;
};

/// Runs `refresh` on each request while `widget` is on screen, and otherwise once when it next appears.
class WhenVisible : public QObject {
public:
    WhenVisible(QWidget* widget, std::function<void()> refresh);

    void request();

    template <class Sender, class... Signals>
    WhenVisible* on(const Sender& sender, Signals... triggers) {
        (connect(&sender, triggers, this, &WhenVisible::request), ...);
        return this;
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* widget_;
    std::function<void()> refresh_;
    bool isDue_ = true;
};

/// Calls `show` now, and whenever the study's words change, for as long as `owner` lives.
void followWording(const OpenStudy& study, QObject* owner, const std::function<void(const Wording&)>& show);

/// The titles of the study's models, for a combo box.
QStringList modelTitles(const OpenStudy& study);
QStringList titlesOf(const StudyResults& results);

} // namespace claimlens

#include "widgets/kit/scaling.h"

#include "widgets/theme/theme.h"

#include <QEvent>
#include <QWidget>

namespace claimlens {
namespace {

class ScaleWatcher : public QObject {
public:
    ScaleWatcher(QWidget* widget, std::function<void()> resize)
        : QObject(widget), resize_(std::move(resize)) {
        widget->installEventFilter(this);
        resize_();
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        if ((event->type() == QEvent::StyleChange || event->type() == QEvent::Polish) &&
            std::exchange(scale_, theme().scale) != theme().scale)
            resize_();
        return false;
    }

private:
    std::function<void()> resize_;
    double scale_ = theme().scale;
};

} // namespace

void followScale(QWidget* widget, std::function<void()> resize) {
    new ScaleWatcher(widget, std::move(resize));
}

void setScaledWidth(QWidget* widget, int width) {
    followScale(widget, [widget, width] { widget->setFixedWidth(theme().scaled(width)); });
}

} // namespace claimlens

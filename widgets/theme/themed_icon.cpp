#include "widgets/theme/theme.h"

#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

namespace claimlens {
namespace {

class TintedIcon : public QIconEngine {
public:
    explicit TintedIcon(QString path) : path_(std::move(path)) {}

    QIconEngine* clone() const override { return new TintedIcon(path_); }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        if (size.isEmpty())
            return {};
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        QSvgRenderer(path_).render(&painter);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        const Theme& look = theme();
        painter.fillRect(picture.rect(), mode == QIcon::Disabled ? look.strongBorder
                                         : state == QIcon::On    ? look.accent
                                                                 : look.mutedText);
        return picture;
    }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(area, pixmap(area.size() * painter->device()->devicePixelRatio(), mode, state));
    }

private:
    QString path_;
};

} // namespace

QIcon themedIcon(const QString& name) {
    return QIcon(new TintedIcon(":/icons/" + name + ".svg"));
}

} // namespace claimlens

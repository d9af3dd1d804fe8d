#include "app/pages/models/model_view.h"

#include "app/pages/common/export_button.h"
#include "app/pages/common/page.h"
#include "engine/core/text.h"
#include "widgets/kit/panels.h"

#include <QStackedWidget>

namespace claimlens {

ModelView::ModelView(OpenStudy& study, const QString& name)
    : study_(study), wording_(study.decision().wording),
      caption_(named(makeParagraph({}, Tone::Muted), "View caption")),
      message_(named(makeParagraph({}, Tone::Muted), "View message")), again_(makeButton("Try again")),
      export_(new ExportButton("Export the view", [this] { return drawing(); })), stack_(new QStackedWidget),
      refresher_(new WhenVisible(this,
                                 [this] {
                                     working_.cancel();
                                     if (model_)
                                         refresh();
                                 })),
      working_(study.jobs()) {
    named(this, name);
    message_->setAlignment(Qt::AlignCenter);
    stack_->addWidget(
        widgetOf(makeColumn({Stretch(), message_, makeRow({Stretch(), again_, Stretch()}), Stretch()})));
    stack_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    const auto stopped = [this](const QString& why) {
        showMessage(why);
        again_->show();
    };
    connect(&working_, &JobSlot::failed, this, stopped);
    connect(&working_, &JobSlot::cancelled, this, [stopped] { stopped("This was cancelled."); });
    refresher_->on(*again_, &QPushButton::clicked);
    connect(&study, &OpenStudy::comparisonChanged, this, [this] {
        if (wording_ == study_.decision().wording)
            return;
        wording_ = study_.decision().wording;
        requestRefresh();
    });
}

void ModelView::setParts(QLayout* controls, QLayout* body, QWidget* side) {
    stack_->addWidget(widgetOf(body));
    QBoxLayout* view = makeColumn({makeRow({{caption_, 1}, controls, export_}), {stack_, 1}}, 6);
    setLayout(side ? makeRow({{view, 3}, {side, 1}}, 20) : view);
}

QComboBox* ModelView::refreshingCombo(const QString& name) {
    QComboBox* combo = makeCombo(name, {}, 14);
    combo->setToolTip(name);
    refresher_->on(*combo, &QComboBox::activated);
    return combo;
}

QPushButton* ModelView::listingLink(const QString& text, std::function<QStringList()> lines) {
    QPushButton* link = makeButton(text, ButtonKind::Link);
    connect(link, &QPushButton::clicked, this, [this, link, lines = std::move(lines)] {
        constexpr qsizetype mostLines = 24;
        constexpr qsizetype mostListed = 200;
        const QStringList shown = lines();
        showWorking(this, {link->mapToGlobal(QPoint()), link->size()},
                    shown.isEmpty()            ? "There are none."
                    : shown.size() > mostLines ? listed(shown, mostListed)
                                               : shown.join('\n'));
    });
    return link;
}

void ModelView::requestRefresh() {
    working_.cancel();
    refresher_->request();
}

void ModelView::showModel(const ModelResultPointer& model) {
    if (model == model_)
        return;
    model_ = model;
    requestRefresh();
}

void ModelView::showBody(const QString& caption) {
    caption_->setText(caption);
    stack_->setCurrentIndex(1);
    export_->setEnabled(true);
}

void ModelView::showMessage(const QString& text) {
    caption_->clear();
    message_->setText(text);
    again_->hide();
    stack_->setCurrentIndex(0);
    export_->setEnabled(false);
}

} // namespace claimlens

#pragma once

#include <QUndoCommand>

#include <functional>

namespace claimlens {

/// One step of undo. Steps in a row that have the same `drag`, from 0 up, become one.
class UndoStep : public QUndoCommand {
public:
    UndoStep(const QString& text, std::function<void()> back, std::function<void()> forward, int drag = -1)
        : QUndoCommand(text), back_(std::move(back)), forward_(std::move(forward)), drag_(drag) {}

    void undo() override { back_(); }
    void redo() override { forward_(); }
    int id() const override { return drag_; }
    bool mergeWith(const QUndoCommand* later) override {
        forward_ = static_cast<const UndoStep*>(later)->forward_;
        return true;
    }

private:
    std::function<void()> back_;
    std::function<void()> forward_;
    int drag_;
};

} // namespace claimlens

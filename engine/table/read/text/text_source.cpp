#include "engine/table/read/text/text_source.h"

#include "engine/table/read/faults.h"
#include "engine/table/read/source/limits.h"
#include "engine/table/read/text/byte_scan.h"
#include "engine/table/read/text/dialect.h"
#include "engine/table/read/text/notation.h"
#include "engine/table/read/text/text_reader.h"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace claimlens::reading {
namespace {

void refuseBinary(std::string_view head) {
    const auto isControl = [](char byte) { return byte > 0 && byte < ' ' && (byte < '\t' || byte > '\r'); };
    head = head.substr(0, 4096);
    const auto controls = static_cast<std::size_t>(std::ranges::count_if(head, isControl));
    if (head.find('\0') != head.npos && 50 * controls > head.size())
        throw DataError(ReadingFault::NotText);
}

/// A chunk on its way through the pipeline.
struct ChunkInFlight {
    TextChunk chunk;
    std::size_t size = 0;
    Tokens tokens;
    RowSource::InOrderStep step;
    std::exception_ptr error;
    double fractionRead = 0;
};

class TextSource : public RowSource {
public:
    TextSource(std::unique_ptr<QIODevice> file, const ImportOptions& options, std::size_t blockBytes)
        : file_(std::move(file)), settledEncoding_(options.encoding) {
        TextReader reader(*file_, settledEncoding_);
        TextChunk head = reader.next(usualBlockBytes / 2);
        const std::unique_ptr<NotationRewriter> rewriter = rewriterFor(head.text);
        if (rewriter) {
            start_ = head.text;
            rewriter->rewrite(head);
        }
        while (!head.isLast && countLineEnds(head.text) < 60 && head.text.size() < maxRowBytes) {
            TextChunk more = reader.next(std::max(head.text.size(), usualBlockBytes / 2));
            if (rewriter)
                rewriter->rewrite(more);
            if (head.text.empty())
                head.firstLine = more.firstLine;
            head.text += more.text;
            head.isLast = more.isLast;
        }
        const std::optional<char> declared = takeSeparatorLine(head);
        if (!options.separator)
            refuseBinary(head.text);
        if (rewriter) {
            notation_ = rewriter->notation();
            declarations_ = rewriter->declarations();
        }
        if (notation_ == Notation::Separated)
            dialect_ = findDialect(head, options.separator ? options.separator : declared);
        Tokens tokens = tokenize(std::move(head), dialect_);
        if (tokens.fault)
            throw DataError(*tokens.fault);
        head_ = std::move(tokens.block);
        encoding_ = reader.encoding();
        settledEncoding_ = reader.settledEncoding();
        estimatedRows_ =
            static_cast<std::size_t>(static_cast<double>(head_.rows.size()) / reader.fractionRead());
        // Each column costs a little in each block, so a wide table gets longer blocks.
        const std::size_t width = head_.cells.size() / std::max<std::size_t>(head_.rows.size(), 1);
        blockBytes_ = blockBytes * std::clamp<std::size_t>(width / 64, 1, 16);
        // A short file is over before the memory for long blocks has paid for itself.
        if (static_cast<std::size_t>(file_->size()) < 32 * blockBytes_)
            blockBytes_ = (blockBytes_ + 1) / 2;
    }

    const RowBlock& head() const override { return head_; }
    std::size_t estimatedRows() const override { return estimatedRows_; }

    const Declarations& declarations() const override { return declarations_; }

    ImportReport format() const override {
        ImportReport report;
        report.notation = notation_;
        report.encoding = encoding_;
        report.separator = dialect_.separator;
        return report;
    }

    // Chunks are cut at line ends and worked on at once, on the guess that none starts inside quotes. Where
    // one does, the chunk before it says so, and it is done again with the start of its row in front.
    void scan(const BlockWork& work, const JobControl& job) override {
        using Item = ChunkInFlight*;
        // Chunks take these in turn and use their memory again, since fresh pages cost as much as tokenizing.
        std::vector<ChunkInFlight> items(2 *
                                         static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
        std::size_t started = 0;
        TextReader reader(*file_, settledEncoding_);
        const std::unique_ptr<NotationRewriter> rewriter = rewriterFor(start_);
        bool isAtEnd = false;
        TextChunk unfinished;
        const auto read = [&](tbb::flow_control& flow) {
            if (isAtEnd) {
                flow.stop();
                return Item();
            }
            Item item = &items[started++ % items.size()];
            item->chunk = reader.next(blockBytes_, std::move(item->tokens.block.text));
            if (rewriter)
                rewriter->rewrite(item->chunk);
            if (item->chunk.firstLine == 1)
                takeSeparatorLine(item->chunk);
            item->fractionRead = reader.fractionRead();
            isAtEnd = item->chunk.isLast;
            return item;
        };
        const auto guess = [&](Item item) {
            process(*item, work);
            return item;
        };
        const auto accept = [&](Item item) {
            if (!unfinished.text.empty()) {
                item->chunk.text = unfinished.text.append(item->tokens.block.text, 0, item->size);
                item->chunk.firstLine = unfinished.firstLine;
                process(*item, work);
            }
            if (item->error)
                std::rethrow_exception(item->error);
            item->step();
            unfinished = std::move(item->tokens.unfinished);
            job.advanceTo(item->fractionRead);
        };
        tbb::task_group_context context(tbb::task_group_context::isolated);
        tbb::this_task_arena::isolate([&] {
            tbb::parallel_pipeline(
                items.size(),
                tbb::make_filter<void, Item>(tbb::filter_mode::serial_in_order, read) &
                    tbb::make_filter<Item, Item>(tbb::filter_mode::parallel, guess) &
                    tbb::make_filter<Item, void>(tbb::filter_mode::serial_in_order, accept),
                context);
        });
        encoding_ = reader.encoding();
        settledEncoding_ = reader.settledEncoding();
    }

private:
    void process(ChunkInFlight& item, const BlockWork& work) const {
        item.size = item.chunk.text.size();
        item.tokens = tokenize({std::move(item.chunk.text), item.chunk.firstLine, item.chunk.isLast},
                               dialect_, std::move(item.tokens.block));
        item.error = nullptr;
        try {
            item.step = work(item.tokens.block);
            if (item.tokens.fault)
                throw DataError(*item.tokens.fault);
        } catch (const DataError&) {
            item.error = std::current_exception();
        }
    }

    std::unique_ptr<QIODevice> file_;
    /// As given or found, so that it is found only once.
    QString settledEncoding_;
    QString encoding_;
    /// The start of a file that needs rewriting, by which each scan gets a fresh rewriter.
    std::string start_;
    Notation notation_ = Notation::Separated;
    Declarations declarations_;
    Dialect dialect_;
    RowBlock head_;
    std::size_t estimatedRows_ = 0;
    std::size_t blockBytes_ = 0;
};

} // namespace

std::unique_ptr<RowSource> openText(std::unique_ptr<QIODevice> file, const ImportOptions& options,
                                    std::size_t blockBytes) {
    return std::make_unique<TextSource>(std::move(file), options, blockBytes);
}

} // namespace claimlens::reading

#include "kifu/command.h"
#include "kifu/overwrite.h"
#include "kifu/printer.h"
#include "os/file.h"

#include <string.h>

static const Program program = {
    "tokin-kifu show",
    "Prints games with their comments and variations, and the board at chosen points.\n"
    "\n"
    "Usage: tokin-kifu show FILE|FOLDER|-... [--at N[,M...]] [--to FORM] [FLAGS]\n"
    "\n"
    "  --at N[,M...]       the board after so many moves, or at start, end, all (end)\n"
    "  --to FORM           text, svg, tex, ps or roff (text)\n"
    "  --out FILE          whose extension can stand for --to\n"
    "  --paper NAME        a4 or letter (a4)\n"
    "  --kanji             pieces in kanji, and moves and captions in Japanese\n"
    "  --flip              White at the bottom\n"
    "  --no-moves          only the diagrams\n" TRIM_HELP NOTATION_HELP INPUT_HELP "\n"
    "Examples:\n"
    "  tokin-kifu show game.kif --at 30,60\n"
    "  tokin-kifu show game.kif --at 45 --kanji --no-moves --out board.svg\n"
    "  tokin-kifu show game.kif --at 30,end --out game.tex && pdflatex game.tex\n"
    "  tokin-kifu show game.kif --to roff | groff -Tps -P-pa4 >game.ps\n",
};

// A document is held whole, since its head depends on what is in it.
enum { MAX_DOCUMENT_BYTES = 256 << 20 };

typedef struct {
    Input input;
    PrintStyle style;
    Printout printout;
    const char *path;
    size_t games;
} Show;

static const Printer *printer_of(const char *name) {
    static const Printer *const printers[] = {&text_printer, &svg_printer, &tex_printer,
                                              &postscript_printer, &roff_printer};
    for (size_t i = 0; i < COUNT_OF(printers); i++)
        if (view_is_any_case(view_of(name), printers[i]->name) ||
            view_is_any_case(view_of(name), printers[i]->extension))
            return printers[i];
    return NULL;
}

static const Printer *choose_printer(const char *form, const char *path) {
    const char *dot = path ? strrchr(path_last_name(path), '.') : NULL;
    const Printer *of_extension = printer_of(dot ? dot + 1 : "text");
    const Printer *printer = form ? printer_of(form) : of_extension;
    if (!printer && form)
        program_refuse(&program, "--to takes text, svg, tex, ps or roff, not '%s'", form);
    if (!printer)
        program_refuse(&program, "--to is needed: text, svg, tex, ps or roff");
    if (of_extension && of_extension != printer && of_extension != &text_printer)
        program_refuse(&program, "'%s' has the extension of %s, but --to asks for %s", path,
                       of_extension->name, form);
    return printer;
}

static Paper choose_paper(const char *name) {
    static const Paper papers[] = {{595, 842, "a4"}, {612, 792, "letter"}};
    for (size_t i = 0; i < COUNT_OF(papers); i++)
        if (view_is_any_case(view_of(name), papers[i].name))
            return papers[i];
    program_refuse(&program, "--paper takes a4 or letter, not '%s'", name);
}

static bool show_game(void *context, const CollectedGame *game) {
    Show *show = context;
    Text *body = &show->printout.body;
    Error error;
    if (!ply_selection_fits(&show->style.selection, game->record, &error)) {
        input_fail(&show->input, game, error.message);
        return true;
    }
    show->games++;
    print_game(&show->style, game->record, &show->printout);
    if (!show->style.printer->enclose && !show->path) {
        fputs(text_string(body), stdout);
        text_clear(body);
    }
    return body->length <= MAX_DOCUMENT_BYTES;
}

static bool write_document(Show *show, Error *error) {
    Printout *printout = &show->printout;
    if (printout->body.length > MAX_DOCUMENT_BYTES)
        return FAIL(error, "the document is longer than the limit of %d bytes", MAX_DOCUMENT_BYTES);
    Text enclosed = {0};
    if (show->style.printer->enclose)
        show->style.printer->enclose(printout, &enclosed);
    const Text *document = enclosed.data ? &enclosed : &printout->body;
    const bool ok =
        !show->path || file_write_whole(show->path, document->data, document->length, error);
    if (!show->path)
        fputs(text_string(document), stdout);
    const size_t replaced = printout->coverage.replaced;
    if (replaced > 0)
        program_note(
            program.name,
            "the fonts lack %zu character%s, set as a code such as [U+AE40]; svg and text have all",
            replaced, plural(replaced));
    text_destroy(&enclosed);
    return ok;
}

int command_show(int count, char **arguments) {
    Show show = {0};
    PrintStyle *style = &show.style;
    StyleFlags moves = {0};
    const char *at = "end";
    const char *form = NULL;
    const char *paper = "a4";
    const Flag flags[] = {
        INPUT_FLAGS(show.input),
        TRIM_FLAGS(show.input),
        NOTATION_FLAGS(moves),
        {"--at", .string = &at},
        {"--to", .string = &form},
        {"--out", .string = &show.path},
        {"--paper", .string = &paper},
        {"--kanji", .present = &style->kanji},
        {"--flip", .present = &style->flipped},
        {"--no-moves", .present = &style->no_moves},
        {0},
    };
    input_parse(&show.input, &program, flags, count, arguments);
    if (path_is_standard_stream(show.path))
        show.path = NULL;
    InputFiles files = {0};
    const bool replaces_input = show.path && input_files_include(&files, &show.input, show.path);
    input_files_destroy(&files);
    if (replaces_input)
        program_refuse(&program, "writing '%s' would overwrite an input", show.path);
    show.input.collection.skipped = show.path;
    ply_selection_parse(&style->selection, &program, at);
    style->printer = choose_printer(form, show.path);
    // The other forms would need Japanese fonts, which may not be installed.
    style->kanji |= language_is_japanese() &&
                    (style->printer == &text_printer || style->printer == &svg_printer);
    style->notation = style_notation(
        &moves, &program, (Notation){.kind = style->kanji ? NOTATION_JAPANESE : NOTATION_WESTERN});
    style->no_headers = show.input.no_headers || style->no_moves;
    show.printout.coverage.fonts = style->printer->fonts;
    show.printout.paper = choose_paper(paper);

    input_read(&show.input, show_game, &show);
    Error error;
    const bool ok = show.games == 0 || write_document(&show, &error);
    text_destroy(&show.printout.body);
    font_coverage_destroy(&show.printout.coverage);
    return input_finish(&show.input, ok, &error);
}

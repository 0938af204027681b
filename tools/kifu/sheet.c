#include "kifu/sheet.h"

#include "kifu/wrap.h"

#include <math.h>

void sheet_set_paragraph(const Sheet *sheet, Printout *printout, const Paragraph *paragraph) {
    const bool is_title = paragraph->kind == PARAGRAPH_TITLE;
    const double size = is_title ? 14 : 10;
    const double left = 16 * paragraph->indent;
    const double leading = 1.4 * size;
    double above = is_title && printout->used > 0 ? 18 : paragraph->kind == PARAGRAPH_MOVES ? 4 : 0;
    Text line = {0};
    for (const char *at = paragraph->text; *at; above = 0) {
        const Word word =
            wrap_next_line(paragraph, &at, (sheet->width - left) / size, measure_in_print);
        text_clear(&line);
        text_append_bytes(&line, word.start, word.length);
        const double top = sheet->take(printout, above + leading) + above;
        sheet->pen->label(printout, &(Label){line.data,
                                             {left, top + size},
                                             size,
                                             .bold = paragraph_is_bold(paragraph),
                                             .from_left = true});
        printout->widest =
            fmax(printout->widest, left + size * measure_string(line.data, measure_in_print));
    }
    text_destroy(&line);
}

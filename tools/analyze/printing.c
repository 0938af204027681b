#include "analyze/printing.h"

#include "os/encoding.h"
#include "record/scan.h"

#include <stdio.h>

void append_cell(Text *text, const char *string, int columns) {
    while (*string) {
        const char *start = string;
        const uint32_t character = utf8_next(&string);
        const int width = display_width((Word){start, (size_t)(string - start)});
        if (width > columns)
            break;
        append_printable_character(text, character);
        columns -= width;
    }
    put_blanks(text, columns);
}

void print_and_destroy(Text *text) {
    fwrite(text_string(text), 1, text->length, stdout);
    fflush(stdout);
    text_destroy(text);
}

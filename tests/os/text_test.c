#include "os/text.h"
#include "support/check.h"

TEST(full_width_typing_becomes_ascii) {
    Text text = {0};
    text_append_half_width(&text, "ｌｅｖｅｌ　５ ！～ ７六歩ｱ\xff");
    CHECK_STRING(text_string(&text), "level 5 !~ 7六歩ｱ\xff");
    text_destroy(&text);
}

// The Japanese of every program. Each file in ja/ holds one part, which ends with {0}.
#pragma once

typedef struct {
    const char *english, *japanese;
} Translation;

extern const Translation ja_common[], ja_rules[], ja_records[], ja_engine[], ja_client[];
extern const Translation ja_analyze[], ja_board[], ja_book[], ja_csa[], ja_kifu[], ja_match[];
extern const Translation ja_play[], ja_train[], ja_tsume[], ja_xboard[];

// For the scripts in tools/web, which look it up themselves.
extern const Translation ja_page[];

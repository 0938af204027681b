// Learning from play: writes what a game has shown to the learning file, and advises searches from
// it.
#pragma once

#include "book/learning.h"
#include "search/search.h"

typedef struct {
    Position position;
    BookMove choice;
    bool is_from_book;
} PlayedMove;

// {0} learns nothing.
typedef struct {
    LearningFile file;
    PlayedMove *played; // of the game in progress
    size_t count, capacity;

    // What a request points to.
    ScoreCap caps[MAX_MOVES];
    PvLine recalled;
} Learner;

void learner_destroy(Learner *learner);

// Bans the book moves whose lines were lost.
void learner_ban_lost_lines(const Learner *learner, const Position *position, BookEntry *entry);

// Adds what is known of the request's position.
void learner_advise(Learner *learner, SearchRequest *request);

void learner_note(Learner *learner, const Position *position, const SearchResult *result,
                  bool is_from_book);

// Stores what the game has shown. If the result is unknown, the last score stands for it.
bool learner_end_game(Learner *learner, GameResult result, Error *error);

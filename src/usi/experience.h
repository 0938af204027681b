// Learning from play: turns a game's decisions into lessons, and lessons into advice for a search.
#pragma once

#include "book/lessons.h"
#include "search/search.h"

typedef struct {
    Position position;
    BookMove choice;
    bool is_from_book;
} Decision;

// {0} learns nothing.
typedef struct {
    Lessons lessons;
    Decision *decisions; // of the game in progress
    size_t count, capacity;

    // What a request points to.
    Ceiling ceilings[MAX_MOVES];
    Line recalled;
} Experience;

void experience_destroy(Experience *experience);

// Bans the book moves whose lines were lost.
void experience_censor(const Experience *experience, const Position *position, BookEntry *entry);

// Adds what is known of the request's position.
void experience_advise(Experience *experience, SearchRequest *request);

void experience_note(Experience *experience, const Position *position, const SearchResult *result,
                     bool is_from_book);

typedef enum { GAME_NOT_LOST, GAME_LOST, GAME_END_UNTOLD } GameEnd;

// Stores the game's lessons. If the client does not say how it ended, the last score does.
bool experience_end_game(Experience *experience, GameEnd end, Error *error);

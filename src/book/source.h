// The bytes of a book that is searched where it lies.
#pragma once

#include "os/error.h"

#include <stdio.h>

typedef struct {
    FILE *file; // or else
    const uint8_t *memory;
    uint64_t size;
} BookSource;

bool book_source_read(const BookSource *source, uint64_t offset, uint8_t *bytes, size_t size,
                      Error *error);

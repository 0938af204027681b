#include "book/source.h"

#include "os/file.h"

#include <inttypes.h>
#include <string.h>

bool book_source_read(const BookSource *source, uint64_t offset, uint8_t *bytes, size_t size,
                      Error *error) {
    bool ok = offset <= source->size && size <= source->size - offset;
    if (ok && source->file)
        ok = file_seek(source->file, offset) && fread(bytes, 1, size, source->file) == size;
    else if (ok)
        memcpy(bytes, source->memory + offset, size);
    return ok || FAIL(error, "truncated: cannot read byte %" PRIu64, offset + size);
}

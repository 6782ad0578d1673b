/* What the files that implement reader.h share. */
#pragma once

#include "base/array.h"
#include "base/file.h"
#include "vehicle/format/document.h"
#include "vehicle/format/reader.h"

typedef ARRAY(const char *) Texts;

struct Reader {
    Arena *model;  /* what outlives the reader */
    Arena scratch; /* documents and findings */
    const char *data_dir;
    char chrono_dir[PATH_SIZE]; /* "" if the library has no share folder */
    Document *documents[JSON_FILE_LIMIT];
    size_t document_count;
    size_t total_size;
    Texts files;
    Texts notes;
    uint64_t hash;
    Error error;
};

/* A copy in the model's arena; "" when memory runs out. */
const char *reader_keep_text(Reader *reader, const char *text);

/* Adds a copy of `text`, unless it is listed already. */
void reader_list(Reader *reader, Texts *list, const char *text);

/* A JSON file as a tree whose values know their line, and whether anything has read them. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

enum {
    JSON_SIZE_LIMIT = 1 << 20, /* bytes in a file */
    JSON_DEPTH_LIMIT = 32
};

typedef enum ValueType {
    VALUE_NULL,
    VALUE_FLAG,
    VALUE_NUMBER,
    VALUE_TEXT,
    VALUE_LIST,
    VALUE_OBJECT
} ValueType;

typedef struct Document Document;

typedef struct Value {
    Document *document;
    struct Value *parent;
    struct Value *children;
    size_t count;
    const char *key; /* NULL in a list, and at the top */
    const char *text;
    double number; /* also of a flag */
    int line;      /* of its key, or of the nearest key above it */
    ValueType type;
    bool used;
} Value;

struct Document {
    const char *path;
    size_t size;
    const Document *named_by; /* the file that first led here, or NULL */
    Value top;
};

/* All of it lies in `arena`. Comments are allowed; a key that is given twice is not. */
Status document_read(const char *path, Arena *arena, Document **document, Error *error);

/* Writes "file:line: Axles[0]/Suspension Location". */
void value_describe(const Value *value, char *out, size_t size);

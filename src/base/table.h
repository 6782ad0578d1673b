/* A function given by points and straight lines between them. */
#pragma once

#include <stddef.h>

typedef struct TablePoint {
    double x, y;
} TablePoint;

/* At least one point, with x rising. The points belong to whoever made the table. */
typedef struct Table {
    const TablePoint *points;
    size_t count;
} Table;

/* Beyond its ends the table keeps its last value. */
double table_held(Table table, double x);

/* Beyond its ends the table keeps its last slope. */
double table_extended(Table table, double x);

#include "base/table.h"

double table_extended(Table table, double x)
{
    if (table.count < 2) {
        return table.points[0].y;
    }
    size_t low = 0;
    size_t high = table.count - 1;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        if (table.points[middle].x <= x) {
            low = middle;
        } else {
            high = middle;
        }
    }
    const TablePoint a = table.points[low];
    const TablePoint b = table.points[high];
    return a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x));
}

double table_held(Table table, double x)
{
    if (x <= table.points[0].x) {
        return table.points[0].y;
    }
    const TablePoint last = table.points[table.count - 1];
    return x >= last.x ? last.y : table_extended(table, x);
}

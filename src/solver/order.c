#include "solver/order.h"

static bool add_neighbour(Vertex *vertex, int32_t other)
{
    for (size_t i = 0; i < vertex->neighbours.count; i++) {
        if (vertex->neighbours.items[i] == other) {
            return true;
        }
    }
    return ARRAY_PUSH(vertex->neighbours, other);
}

static void remove_neighbour(Vertex *vertex, int32_t other)
{
    for (size_t i = 0; i < vertex->neighbours.count; i++) {
        if (vertex->neighbours.items[i] == other) {
            vertex->neighbours.items[i] = vertex->neighbours.items[--vertex->neighbours.count];
            return;
        }
    }
}

bool vertices_join(Vertex *vertices, int32_t a, int32_t b)
{
    return add_neighbour(&vertices[a], b) && add_neighbour(&vertices[b], a);
}

static int32_t cheapest(const Vertex *vertices, int32_t pivot_count)
{
    int32_t best = 0;
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < pivot_count; i++) {
        if (vertices[i].position >= 0) {
            continue;
        }
        int32_t degree = 0;
        for (size_t k = 0; k < vertices[i].neighbours.count; k++) {
            degree += vertices[vertices[i].neighbours.items[k]].size;
        }
        if (degree < least) {
            least = degree;
            best = i;
        }
    }
    return best;
}

static bool eliminate(Vertex *vertices, int32_t pivot)
{
    const int32_t *neighbours = vertices[pivot].neighbours.items;
    for (size_t j = 0; j < vertices[pivot].neighbours.count; j++) {
        remove_neighbour(&vertices[neighbours[j]], pivot);
        for (size_t i = 0; i < j; i++) {
            if (!vertices_join(vertices, neighbours[i], neighbours[j])) {
                return false;
            }
        }
    }
    return true;
}

static void sort_neighbours(const Vertex *vertices, Vertex *vertex)
{
    int32_t *items = vertex->neighbours.items;
    for (size_t j = 1; j < vertex->neighbours.count; j++) {
        const int32_t item = items[j];
        size_t i = j;
        for (; i > 0 && vertices[items[i - 1]].position > vertices[item].position; i--) {
            items[i] = items[i - 1];
        }
        items[i] = item;
    }
}

bool vertices_order(Vertex *vertices, int32_t count, int32_t pivot_count)
{
    for (int32_t i = 0; i < count; i++) {
        vertices[i].position = -1;
    }
    for (int32_t position = 0; position < count; position++) {
        const int32_t pivot = position < pivot_count ? cheapest(vertices, pivot_count) : position;
        vertices[pivot].position = position;
        if (!eliminate(vertices, pivot)) {
            return false;
        }
    }
    for (int32_t i = 0; i < count; i++) {
        sort_neighbours(vertices, &vertices[i]);
    }
    return true;
}

#include "solver/plan.h"

#include "solver/order.h"

#include <stdlib.h>
#include <string.h>

/* The problem, and the graph of the mechanism in hand. */
typedef struct Planner {
    Plan *plan;
    Sources *sources;
    const SolverBlock *blocks;
    const SolverRow *rows;
    int32_t block_count, row_count;
    int32_t *roots;     /* of each block's mechanism: its first block */
    int32_t *vertex_of; /* each block */
    int32_t *vertex_at; /* each position */
    Vertex *vertices;
    int32_t vertex_count;
    Mechanism mechanism;
} Planner;

static int32_t find_root(int32_t *roots, int32_t block)
{
    while (roots[block] != block) {
        roots[block] = roots[roots[block]];
        block = roots[block];
    }
    return block;
}

static void find_mechanisms(Planner *planner)
{
    int32_t *roots = planner->roots;
    for (int32_t i = 0; i < planner->block_count; i++) {
        roots[i] = i;
    }
    for (int32_t i = 0; i < planner->row_count; i++) {
        const SolverRow *row = &planner->rows[i];
        for (int term = 1; term < row->term_count; term++) {
            const int32_t a = find_root(roots, row->blocks[0]);
            const int32_t b = find_root(roots, row->blocks[term]);
            roots[a > b ? a : b] = a > b ? b : a;
        }
    }
    for (int32_t i = 0; i < planner->block_count; i++) {
        roots[i] = find_root(roots, i);
    }
}

static int32_t add_vertex(Planner *planner, int32_t size)
{
    Vertex *vertex = &planner->vertices[planner->vertex_count];
    vertex->size = size;
    vertex->neighbours.count = 0;
    return planner->vertex_count++;
}

/* Until the graph is ordered, the `node` of a block or a row is its vertex. */
static void add_blocks(Planner *planner, int32_t root)
{
    for (int32_t i = root; i < planner->block_count; i++) {
        if (planner->roots[i] != root) {
            continue;
        }
        const SolverBlock *given = &planner->blocks[i];
        Block *block = &planner->plan->blocks[planner->plan->block_count++];
        Sources *sources = planner->sources;
        sources->motions.items[sources->motions.count++] =
            (Motion){given->impulse, given->velocity};
        block->size = given->size;
        block->node = planner->vertex_of[i] = add_vertex(planner, given->size);
        for (int k = 0; k < given->size; k++) {
            memcpy(block->mass[k].lane, &given->mass[k * given->size],
                   sizeof(double) * (size_t)given->size);
            block->mobility.lane[k] = 1.0 / block->mass[k].lane[k];
        }
        planner->mechanism.blocks.count++;
    }
}

static bool same_blocks(const SolverRow *a, const SolverRow *b)
{
    return a->term_count == b->term_count &&
           memcmp(a->blocks, b->blocks, sizeof *a->blocks * (size_t)a->term_count) == 0;
}

static bool add_rows(Planner *planner, int32_t root, bool bounded)
{
    const SolverRow *last = NULL;
    for (int32_t i = 0; i < planner->row_count; i++) {
        const SolverRow *row = &planner->rows[i];
        if (row->term_count == 0 || planner->roots[row->blocks[0]] != root ||
            row->bounded != bounded) {
            continue;
        }
        int32_t vertex = planner->vertex_count - 1;
        if (!last || planner->vertices[vertex].size == (bounded ? LANES : SOLVER_BLOCK_SIZE) ||
            !(bounded || same_blocks(last, row))) {
            vertex = add_vertex(planner, 0);
        }
        last = row;
        const int32_t lane = planner->vertices[vertex].size++;
        if (!ARRAY_PUSH(planner->plan->rows, (Row){i, vertex, lane, row->term_count})) {
            return false;
        }
        for (int term = 0; term < row->term_count; term++) {
            if (!vertices_join(planner->vertices, vertex, planner->vertex_of[row->blocks[term]])) {
                return false;
            }
        }
        planner->mechanism.rows.count++;
        planner->mechanism.bounded_count += bounded;
    }
    return true;
}

static bool make_graph(Planner *planner, int32_t root)
{
    planner->vertex_count = 0;
    add_blocks(planner, root);
    if (!add_rows(planner, root, false)) {
        return false;
    }
    planner->mechanism.pivot_count = planner->vertex_count;
    if (!add_rows(planner, root, true)) {
        return false;
    }
    for (int32_t j = planner->mechanism.pivot_count; j < planner->vertex_count; j++) {
        for (int32_t i = planner->mechanism.pivot_count; i < j; i++) {
            if (!vertices_join(planner->vertices, i, j)) {
                return false;
            }
        }
    }
    return vertices_order(planner->vertices, planner->vertex_count, planner->mechanism.pivot_count);
}

static bool add_nodes(Planner *planner)
{
    Plan *plan = planner->plan;
    for (int32_t i = 0; i < planner->vertex_count; i++) {
        planner->vertex_at[planner->vertices[i].position] = i;
    }
    for (int32_t position = 0; position < planner->vertex_count; position++) {
        const int32_t index = planner->vertex_at[position];
        const Vertex *vertex = &planner->vertices[index];
        const Span blocks = planner->mechanism.blocks;
        const Node node = {.size = vertex->size,
                           .line = planner->mechanism.line_count,
                           .neighbour_count = (int32_t)vertex->neighbours.count,
                           .first_neighbour = (int32_t)plan->neighbours.count,
                           .block = index < blocks.count ? blocks.first + index : -1};
        if (!ARRAY_PUSH(plan->nodes, node)) {
            return false;
        }
        for (int32_t k = 0; k < node.neighbour_count; k++) {
            const Vertex *other = &planner->vertices[vertex->neighbours.items[k]];
            if (!ARRAY_PUSH(plan->neighbours, other->position)) {
                return false;
            }
        }
        planner->mechanism.line_count += node.size * (1 + node.neighbour_count);
    }
    planner->mechanism.nodes.count = planner->vertex_count;
    return true;
}

/* The first line of the tile of `node` with `later`, which is itself or one of its neighbours. */
static int32_t tile_line(const Planner *planner, int32_t node, int32_t later)
{
    const Plan *plan = planner->plan;
    const Node *owner = &plan->nodes.items[planner->mechanism.nodes.first + node];
    int32_t tile = 0;
    for (int32_t other = node; other != later; tile++) {
        other = plan->neighbours.items[owner->first_neighbour + tile];
    }
    return owner->line + tile * owner->size;
}

static bool add_targets(Planner *planner)
{
    Plan *plan = planner->plan;
    Node *nodes = &plan->nodes.items[planner->mechanism.nodes.first];
    for (int32_t pivot = 0; pivot < planner->mechanism.pivot_count; pivot++) {
        Node *node = &nodes[pivot];
        node->first_target = (int32_t)plan->targets.count;
        int32_t front = 0;
        for (int32_t j = 0; j < node->neighbour_count; j++) {
            const int32_t *neighbours = &plan->neighbours.items[node->first_neighbour];
            front += nodes[neighbours[j]].size;
            for (int32_t i = 0; i <= j; i++) {
                const Target target = {tile_line(planner, neighbours[i], neighbours[j]),
                                       nodes[neighbours[i]].size};
                if (!ARRAY_PUSH(plan->targets, target)) {
                    return false;
                }
            }
        }
        for (int32_t k = 0; k < node->size; k++) {
            plan->operations += (size_t)(front + k) * (size_t)(front + k + 3) / 2;
        }
    }
    return true;
}

static bool add_terms(Planner *planner)
{
    Plan *plan = planner->plan;
    const Mechanism *mechanism = &planner->mechanism;
    for (int32_t i = 0; i < mechanism->blocks.count; i++) {
        Block *block = &plan->blocks[mechanism->blocks.first + i];
        block->node = planner->vertices[block->node].position;
    }
    for (int32_t i = 0; i < mechanism->rows.count; i++) {
        Row *row = &plan->rows.items[mechanism->rows.first + i];
        row->node = planner->vertices[row->node].position;
        const SolverRow *given = &planner->rows[row->index];
        for (int k = 0; k < given->term_count; k++) {
            const Vertex *block = &planner->vertices[planner->vertex_of[given->blocks[k]]];
            Term term = {block->position, block->size, 0, 1};
            if (row->node < term.node) {
                term.place = (tile_line(planner, row->node, term.node) + row->lane) * LANES;
            } else {
                term.place = tile_line(planner, term.node, row->node) * LANES + row->lane;
                term.stride = LANES;
            }
            if (!ARRAY_PUSH(plan->terms, term) ||
                !ARRAY_PUSH(planner->sources->jacobians, given->jacobians[k])) {
                return false;
            }
        }
    }
    return true;
}

static bool add_mechanisms(Planner *planner)
{
    Plan *plan = planner->plan;
    find_mechanisms(planner);
    for (int32_t root = 0; root < planner->block_count; root++) {
        if (planner->roots[root] != root) {
            continue;
        }
        planner->mechanism = (Mechanism){.nodes.first = (int32_t)plan->nodes.count,
                                         .blocks.first = plan->block_count,
                                         .rows.first = (int32_t)plan->rows.count,
                                         .first_term = (int32_t)plan->terms.count};
        if (!make_graph(planner, root) || !add_nodes(planner) || !add_targets(planner) ||
            !add_terms(planner) || !ARRAY_PUSH(plan->mechanisms, planner->mechanism)) {
            return false;
        }
    }
    return true;
}

bool plan_make(Plan *plan, Sources *sources, const SolverBlock *blocks, size_t block_count,
               const SolverRow *rows, size_t row_count)
{
    const size_t most = block_count + row_count + 1;
    int32_t *indices = calloc(3 * most, sizeof *indices);
    Vertex *vertices = calloc(most, sizeof *vertices);
    *plan = (Plan){0};
    *sources = (Sources){0};
    plan->block_memory = calloc(1, block_count * sizeof(Block) + sizeof(Line));

    /* No array is left NULL, so that an empty span has an address. */
    bool made = indices && vertices && plan->block_memory &&
                ARRAY_RESERVE(plan->neighbours, most) && ARRAY_RESERVE(plan->targets, most) &&
                ARRAY_RESERVE(plan->terms, most) && ARRAY_RESERVE(plan->rows, most) &&
                ARRAY_RESERVE(plan->mechanisms, 1) && ARRAY_RESERVE(plan->nodes, 1) &&
                ARRAY_RESERVE(sources->motions, most) && ARRAY_RESERVE(sources->jacobians, most);
    if (made) {
        plan->blocks = lines_align(plan->block_memory);
        Planner planner = {.plan = plan,
                           .sources = sources,
                           .blocks = blocks,
                           .rows = rows,
                           .block_count = (int32_t)block_count,
                           .row_count = (int32_t)row_count,
                           .roots = indices,
                           .vertex_of = indices + most,
                           .vertex_at = indices + 2 * most,
                           .vertices = vertices};
        made = add_mechanisms(&planner);
    }
    for (size_t i = 0; vertices && i < most; i++) {
        free(vertices[i].neighbours.items);
    }
    free(vertices);
    free(indices);
    return made;
}

void plan_release(Plan *plan)
{
    free(plan->mechanisms.items);
    free(plan->nodes.items);
    free(plan->neighbours.items);
    free(plan->targets.items);
    free(plan->terms.items);
    free(plan->rows.items);
    free(plan->block_memory);
    *plan = (Plan){0};
}

void sources_release(Sources *sources)
{
    free(sources->motions.items);
    free((void *)sources->jacobians.items);
}

typedef struct Bytes {
    const void *start;
    size_t size;
} Bytes;

enum { PLAN_ARRAYS = 7 };

#define BYTES_OF(array) ((Bytes){(array).items, (array).count * sizeof *(array).items})

/* The only padding is that of blocks, which calloc has zeroed. */
static Bytes plan_array(const Plan *plan, int which)
{
    const Bytes arrays[PLAN_ARRAYS] = {BYTES_OF(plan->mechanisms),
                                       BYTES_OF(plan->nodes),
                                       BYTES_OF(plan->neighbours),
                                       BYTES_OF(plan->targets),
                                       BYTES_OF(plan->terms),
                                       BYTES_OF(plan->rows),
                                       {plan->blocks, (size_t)plan->block_count * sizeof(Block)}};
    return arrays[which];
}

void plan_list_memory(const Plan *plan, MemoryNote *note, void *context)
{
    for (int i = 0; i < PLAN_ARRAYS - 1; i++) {
        const Bytes bytes = plan_array(plan, i);
        note(context, bytes.start, bytes.size);
    }
    for (int32_t i = 0; i < plan->block_count; i++) {
        const Block *block = &plan->blocks[i];
        note(context, block, offsetof(Block, mass) + (size_t)block->size * sizeof(Line));
    }
}

bool plans_equal(const Plan *a, const Plan *b)
{
    for (int i = 0; i < PLAN_ARRAYS; i++) {
        const Bytes first = plan_array(a, i);
        const Bytes second = plan_array(b, i);
        if (first.size != second.size || memcmp(first.start, second.start, first.size) != 0) {
            return false;
        }
    }
    return true;
}

/* Garland and Heckbert's quadric error, with each edge collapsed onto one of its ends. Collapses
 * run in sweeps with a rising limit, which needs no priority queue. */
#include "show/model/simplify.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

enum { SWEEPS = 14, RISING_SWEEPS = 7 };
static const double crease_cosine = 0.77; /* Faces further apart than 40° don't share normals. */
static const double fold_cosine = 0.3;    /* No collapse may turn a face further. */

/* The sum of squared distances from some planes is p·Ap + 2 b·p + c. */
typedef struct Quadric {
    Mat3 a;
    Vec3 b;
    double c;
} Quadric;

typedef struct Node {
    Vec3 position;
    Quadric quadric;
    uint32_t source;     /* the fine shape's vertex */
    uint32_t fan, faces; /* its stretch of `fans` */
    bool touched;        /* in this sweep, so that its fan is out of date */
} Node;

typedef struct Face {
    uint32_t node[3];
} Face;

typedef struct Net {
    Node *nodes;
    Face *faces;
    uint32_t *fans; /* the faces round each node */
    uint32_t node_count, face_count;
} Net;

static void quadric_add(Quadric *sum, const Quadric *more)
{
    sum->a = (Mat3){vec_add(sum->a.x, more->a.x), vec_add(sum->a.y, more->a.y),
                    vec_add(sum->a.z, more->a.z)};
    sum->b = vec_add(sum->b, more->b);
    sum->c += more->c;
}

static Quadric quadric_of_plane(Vec3 normal, Vec3 point)
{
    const double offset = -vec_dot(normal, point);
    return (Quadric){
        {vec_scale(normal, normal.x), vec_scale(normal, normal.y), vec_scale(normal, normal.z)},
        vec_scale(normal, offset),
        offset * offset};
}

static double quadric_error(const Quadric *quadric, Vec3 point)
{
    return vec_dot(point, vec_add_scaled(mat_apply(quadric->a, point), quadric->b, 2.0)) +
           quadric->c;
}

static bool face_has(const Face *face, uint32_t node)
{
    return face->node[0] == node || face->node[1] == node || face->node[2] == node;
}

static bool face_is_gone(const Face *face)
{
    return face->node[0] == face->node[1] || face->node[1] == face->node[2] ||
           face->node[2] == face->node[0];
}

/* Twice the area times the normal. */
static Vec3 face_area(const Net *net, const Face *face)
{
    const Vec3 a = net->nodes[face->node[0]].position;
    return vec_cross(vec_sub(net->nodes[face->node[1]].position, a),
                     vec_sub(net->nodes[face->node[2]].position, a));
}

/* What two vertices must share to be one node. */
typedef struct Identity {
    float values[8];
} Identity;

static Identity identity_of(const Shape *shape, uint32_t vertex)
{
    Identity identity = {0};
    memcpy(identity.values, &shape->mesh.positions.items[3 * vertex], 3 * sizeof(float));
    memcpy(identity.values + 3, &shape->colors.items[4 * vertex], 3 * sizeof(float));
    if (shape->mesh.material.texture) {
        memcpy(identity.values + 6, &shape->mesh.uvs.items[2 * vertex], 2 * sizeof(float));
    }
    return identity;
}

static bool weld(const Shape *fine, Net *net)
{
    const uint32_t count = shape_count(fine);
    const size_t slots = 2 * (size_t)count + 1;
    uint32_t *table = calloc(slots + count, sizeof *table); /* 1 + the node, then each vertex's */
    if (!table) {
        return false;
    }
    uint32_t *node_of = table + slots;
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        const Identity identity = identity_of(fine, vertex);
        size_t slot = hash_bytes(0, &identity, sizeof identity) % slots;
        for (; table[slot]; slot = (slot + 1) % slots) {
            const Identity other = identity_of(fine, net->nodes[table[slot] - 1].source);
            if (memcmp(&identity, &other, sizeof other) == 0) {
                break;
            }
        }
        if (!table[slot]) {
            net->nodes[net->node_count++] =
                (Node){.position = vec_load(identity.values), .source = vertex};
            table[slot] = net->node_count;
        }
        node_of[vertex] = table[slot] - 1;
    }
    for (uint32_t i = 0; i < 3 * net->face_count; i++) {
        net->faces[i / 3].node[i % 3] = node_of[fine->mesh.indices.items[i]];
    }
    free(table);
    return true;
}

/* Drops the faces that have collapsed, and lists the rest round each node. */
static void gather_fans(Net *net)
{
    for (uint32_t n = 0; n < net->node_count; n++) {
        net->nodes[n].faces = 0;
        net->nodes[n].touched = false;
    }
    uint32_t kept = 0;
    for (uint32_t f = 0; f < net->face_count; f++) {
        if (!face_is_gone(&net->faces[f])) {
            net->faces[kept++] = net->faces[f];
        }
    }
    net->face_count = kept;
    for (uint32_t i = 0; i < 3 * kept; i++) {
        net->nodes[net->faces[i / 3].node[i % 3]].faces++;
    }
    uint32_t start = 0;
    for (uint32_t n = 0; n < net->node_count; n++) {
        net->nodes[n].fan = start;
        start += net->nodes[n].faces;
        net->nodes[n].faces = 0;
    }
    for (uint32_t i = 0; i < 3 * kept; i++) {
        Node *node = &net->nodes[net->faces[i / 3].node[i % 3]];
        net->fans[node->fan + node->faces++] = i / 3;
    }
}

static const Face *fan_face(const Net *net, const Node *node, uint32_t number)
{
    return &net->faces[net->fans[node->fan + number]];
}

/* Whether the surface ends at this edge. Some files hold each face twice, once for each side, so
 * it isn't enough to count the faces: one of them must go on beyond the edge. */
static bool is_border(const Net *net, const Node *from, uint32_t to, Vec3 outward)
{
    for (uint32_t i = 0; i < from->faces; i++) {
        const Face *face = fan_face(net, from, i);
        if (!face_has(face, to)) {
            continue;
        }
        const uint32_t third =
            face->node[0] + face->node[1] + face->node[2] - to - (uint32_t)(from - net->nodes);
        const Vec3 edge = vec_unit(vec_sub(net->nodes[to].position, from->position));
        const Vec3 onward = vec_reject(vec_sub(net->nodes[third].position, from->position), edge);
        if (vec_dot(onward, outward) > -crease_cosine * vec_length(onward)) {
            return false;
        }
    }
    return true;
}

/* An open border gets a plane that stands on it, so that it keeps its outline. */
static void measure_planes(Net *net)
{
    for (uint32_t f = 0; f < net->face_count; f++) {
        const Face *face = &net->faces[f];
        const Vec3 normal = vec_unit(face_area(net, face));
        const Quadric plane = quadric_of_plane(normal, net->nodes[face->node[0]].position);
        for (int corner = 0; corner < 3; corner++) {
            Node *from = &net->nodes[face->node[corner]];
            const uint32_t next = face->node[(corner + 1) % 3];
            quadric_add(&from->quadric, &plane);
            const Vec3 outward =
                vec_unit(vec_cross(vec_sub(net->nodes[next].position, from->position), normal));
            if (is_border(net, from, next, outward)) {
                const Quadric wall = quadric_of_plane(outward, from->position);
                quadric_add(&from->quadric, &wall);
                quadric_add(&net->nodes[next].quadric, &wall);
            }
        }
    }
}

static Face face_moved(Face face, uint32_t from, uint32_t to)
{
    for (int corner = 0; corner < 3; corner++) {
        face.node[corner] = face.node[corner] == from ? to : face.node[corner];
    }
    return face;
}

static bool would_fold(const Net *net, uint32_t from, uint32_t to)
{
    const Node *node = &net->nodes[from];
    for (uint32_t i = 0; i < node->faces; i++) {
        const Face *face = fan_face(net, node, i);
        const Face moved = face_moved(*face, from, to);
        if (face_is_gone(&moved)) {
            continue;
        }
        const Vec3 before = face_area(net, face);
        const Vec3 after = face_area(net, &moved);
        if (vec_dot(before, after) <
            fold_cosine * sqrt(vec_dot(before, before) * vec_dot(after, after))) {
            return true;
        }
    }
    return false;
}

static void try_collapse(Net *net, uint32_t from, double limit)
{
    Node *node = &net->nodes[from];
    uint32_t best = from;
    for (uint32_t i = 0; i < node->faces; i++) {
        const Face *face = fan_face(net, node, i);
        if (face_is_gone(face)) {
            continue;
        }
        const uint32_t to = face->node[face->node[0] == from ? 1 : face->node[1] == from ? 2 : 0];
        const double error = quadric_error(&node->quadric, net->nodes[to].position);
        if (error < limit && !would_fold(net, from, to)) {
            limit = error;
            best = to;
        }
    }
    if (best == from) {
        return;
    }
    for (uint32_t i = 0; i < node->faces; i++) {
        Face *face = &net->faces[net->fans[node->fan + i]];
        *face = face_moved(*face, from, best);
    }
    quadric_add(&net->nodes[best].quadric, &node->quadric);
    net->nodes[best].touched = true;
}

static Vec3 corner_normal(const Net *net, const Node *node, const Face *face)
{
    const Vec3 own = vec_unit(face_area(net, face));
    Vec3 sum = {0};
    for (uint32_t i = 0; i < node->faces; i++) {
        const Vec3 area = face_area(net, fan_face(net, node, i));
        if (vec_dot(area, own) > crease_cosine * vec_length(area)) {
            sum = vec_add(sum, area);
        }
    }
    return vec_dot(sum, sum) > 0.0 ? vec_unit(sum) : vec3(0, 0, 1);
}

/* A node becomes one vertex for each normal that it has. */
static uint32_t corner_vertex(const Shape *fine, const Node *node, Vec3 normal, uint32_t first,
                              Shape *coarse)
{
    for (uint32_t vertex = first; vertex < shape_count(coarse); vertex++) {
        if (vec_dot(vec_load(&coarse->mesh.normals.items[3 * vertex]), normal) > 0.995) {
            return vertex;
        }
    }
    const float *uv = &fine->mesh.uvs.items[2 * node->source];
    const float *color = &fine->colors.items[4 * node->source];
    const uint32_t vertex = mesh_add_vertex(&coarse->mesh, node->position, normal, uv[0], uv[1]);
    shape_coat(coarse, (Paint){color[0], color[1], color[2], color[3]});
    return vertex;
}

static bool write_out(const Net *net, const Shape *fine, Shape *coarse)
{
    if (!ARRAY_RESERVE(coarse->mesh.indices, 3 * (size_t)net->face_count)) {
        return false;
    }
    coarse->mesh.indices.count = 3 * (size_t)net->face_count;
    for (uint32_t n = 0; n < net->node_count && !coarse->mesh.failed; n++) {
        const Node *node = &net->nodes[n];
        const uint32_t first = shape_count(coarse);
        for (uint32_t i = 0; i < node->faces; i++) {
            const Face *face = fan_face(net, node, i);
            const int corner = face->node[0] == n ? 0 : face->node[1] == n ? 1 : 2;
            coarse->mesh.indices.items[3 * (face - net->faces) + corner] =
                corner_vertex(fine, node, corner_normal(net, node, face), first, coarse);
        }
    }
    return true;
}

static void collapse_all(Net *net, double deviation)
{
    gather_fans(net);
    measure_planes(net);
    /* A node's error sums over several planes, so it overstates the distance about twofold. */
    const double limit = square(2.0 * deviation);
    for (int sweep = 1; sweep <= SWEEPS; sweep++) {
        const double share = lesser((double)sweep / RISING_SWEEPS, 1.0);
        for (uint32_t n = 0; n < net->node_count; n++) {
            if (!net->nodes[n].touched) {
                try_collapse(net, n, limit * share * share * share);
            }
        }
        gather_fans(net);
    }
}

void shape_simplify(const Shape *fine, double deviation, Shape *coarse)
{
    Net net = {.face_count = (uint32_t)(fine->mesh.indices.count / 3)};
    net.nodes = calloc(shape_count(fine) + 1, sizeof *net.nodes);
    net.faces = calloc(net.face_count + 1, sizeof *net.faces);
    net.fans = calloc(3 * (size_t)net.face_count + 1, sizeof *net.fans);
    bool done = net.nodes && net.faces && net.fans && weld(fine, &net);
    if (done) {
        collapse_all(&net, deviation);
        done = write_out(&net, fine, coarse);
    }
    coarse->mesh.failed |= !done;
    free(net.nodes);
    free(net.faces);
    free(net.fans);
}

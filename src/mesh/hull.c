/* Convex hulls, grown from a tetrahedron by the farthest point outside. */
#include "mesh/mesh.h"

#include <stdlib.h>

typedef struct Face {
    size_t corners[3];
    Vec3 normal;
    double offset;
    bool checked; /* No point lies beyond it. */
} Face;

typedef struct Edge {
    size_t from, to;
} Edge;

typedef struct Hull {
    const Vec3 *points;
    size_t count;
    double tolerance; /* m: nearer to a face than this is on it */
    ARRAY(Face) faces;
    ARRAY(Edge) horizon;
    bool failed;
} Hull;

static Face face_of(const Hull *hull, size_t a, size_t b, size_t c)
{
    const Vec3 *p = hull->points;
    const Vec3 normal = vec_unit(vec_cross(vec_sub(p[b], p[a]), vec_sub(p[c], p[a])));
    return (Face){{a, b, c}, normal, vec_dot(normal, p[a]), false};
}

static void add_face(Hull *hull, size_t a, size_t b, size_t c)
{
    hull->failed |= !ARRAY_PUSH(hull->faces, face_of(hull, a, b, c));
}

static double height_over(const Face *face, Vec3 point)
{
    return vec_dot(face->normal, point) - face->offset;
}

/* The point farthest from the flat through `origin` that two unit (or zero) vectors span. */
static size_t farthest_from(const Hull *hull, Vec3 origin, Vec3 first, Vec3 second, Vec3 *away)
{
    size_t best = 0;
    *away = vec3(0, 0, 0);
    for (size_t i = 0; i < hull->count; i++) {
        const Vec3 off = vec_reject(vec_reject(vec_sub(hull->points[i], origin), first), second);
        if (vec_dot(off, off) > vec_dot(*away, *away)) {
            best = i;
            *away = off;
        }
    }
    return best;
}

static bool begin(Hull *hull)
{
    const Vec3 none = vec3(0, 0, 0);
    Vec3 length;
    Vec3 width;
    Vec3 height;
    const size_t a = farthest_from(hull, hull->points[0], none, none, &length);
    const size_t b = farthest_from(hull, hull->points[a], none, none, &length);
    size_t c = farthest_from(hull, hull->points[a], vec_unit(length), none, &width);
    size_t d = farthest_from(hull, hull->points[a], vec_unit(length), vec_unit(width), &height);
    hull->tolerance = 1e-9 * vec_length(length);
    if (!(vec_length(height) > 1e3 * hull->tolerance)) {
        return false;
    }
    if (vec_dot(vec_cross(length, width), height) > 0.0) {
        const size_t swapped = c;
        c = d;
        d = swapped;
    }
    add_face(hull, a, b, c);
    add_face(hull, b, a, d);
    add_face(hull, c, b, d);
    add_face(hull, a, c, d);
    return true;
}

/* An edge between two removed faces comes twice, once each way, and is no part of the horizon. */
static void toggle_edge(Hull *hull, size_t from, size_t to)
{
    for (size_t i = 0; i < hull->horizon.count; i++) {
        if (hull->horizon.items[i].from == to && hull->horizon.items[i].to == from) {
            hull->horizon.items[i] = hull->horizon.items[--hull->horizon.count];
            return;
        }
    }
    hull->failed |= !ARRAY_PUSH(hull->horizon, (Edge){from, to});
}

static void grow_to(Hull *hull, size_t apex)
{
    size_t kept = 0;
    hull->horizon.count = 0;
    for (size_t i = 0; i < hull->faces.count; i++) {
        const Face face = hull->faces.items[i];
        if (height_over(&face, hull->points[apex]) <= hull->tolerance) {
            hull->faces.items[kept++] = face;
            continue;
        }
        for (int corner = 0; corner < 3; corner++) {
            toggle_edge(hull, face.corners[corner], face.corners[(corner + 1) % 3]);
        }
    }
    hull->faces.count = kept;
    for (size_t i = 0; i < hull->horizon.count; i++) {
        add_face(hull, hull->horizon.items[i].from, hull->horizon.items[i].to, apex);
    }
}

/* False once no point lies outside. */
static bool grow(Hull *hull)
{
    for (size_t i = 0; i < hull->faces.count; i++) {
        Face *face = &hull->faces.items[i];
        size_t apex = 0;
        double highest = hull->tolerance;
        for (size_t point = 0; !face->checked && point < hull->count; point++) {
            const double height = height_over(face, hull->points[point]);
            if (height > highest) {
                apex = point;
                highest = height;
            }
        }
        if (highest > hull->tolerance) {
            grow_to(hull, apex);
            return true;
        }
        face->checked = true;
    }
    return false;
}

bool mesh_add_hull(Mesh *mesh, const Vec3 *points, size_t count)
{
    Hull hull = {.points = points, .count = count};
    const bool solid = count >= 4 && begin(&hull);
    for (size_t added = 0; solid && !hull.failed && added < count && grow(&hull);) {
        added++;
    }
    for (size_t i = 0; i < hull.faces.count; i++) {
        const size_t *corners = hull.faces.items[i].corners;
        mesh_add_facet(mesh, points[corners[0]], points[corners[1]], points[corners[2]]);
    }
    mesh->failed |= hull.failed;
    free(hull.faces.items);
    free(hull.horizon.items);
    return solid;
}

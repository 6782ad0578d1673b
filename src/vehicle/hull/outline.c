#include "vehicle/hull/outline.h"

#include "base/file.h"
#include "base/number.h"
#include "base/text.h"
#include "mesh/mesh_file.h"
#include "vehicle/mechanism/inertia.h"

#include <stdlib.h>
#include <string.h>

enum {
    MESH_SIZE_LIMIT = 256 << 20, /* bytes */
    BYTES_PER_STRIDE = 4 << 20   /* Of a file n times this size, every nth vertex is read. */
};

static void add_point(Cloud *cloud, Vec3 point)
{
    cloud->failed |= !ARRAY_PUSH(cloud->points, point);
}

void cloud_free(Cloud *cloud)
{
    free(cloud->points.items);
    *cloud = (Cloud){0};
}

void cloud_add_box(Cloud *cloud, Pose pose, Vec3 lengths)
{
    for (unsigned i = 0; i < 8; i++) {
        const Vec3 corner = vec3(i & 1U ? 0.5 : -0.5, i & 2U ? 0.5 : -0.5, i & 4U ? 0.5 : -0.5);
        add_point(cloud, pose_apply(pose, vec_mul(corner, lengths)));
    }
}

static bool parse_vertex(const char *at, Vec3 *vertex)
{
    double parts[3];
    for (int i = 0; i < 3; i++) {
        char word[2 * NUMBER_SIZE] = "";
        at += strspn(at, " \t");
        const size_t length = strcspn(at, " \t\r\n");
        if (length >= sizeof word || !number_parse(memcpy(word, at, length), &parts[i])) {
            return false;
        }
        at += length;
    }
    *vertex = vec3(parts[0], parts[1], parts[2]);
    return true;
}

/* The mesh library needs a second for a detailed chassis, most of it for faces and normals. Picking
 * out the lines that begin with "v" lets a vehicle load in a small fraction of that. */
static Status add_wavefront(Cloud *cloud, const char *path, Error *error)
{
    Bytes text;
    TRY(file_read(path, MESH_SIZE_LIMIT, &text, error));
    const size_t stride = 1 + text.size / BYTES_PER_STRIDE;
    const char *end = text.data + text.size;
    size_t seen = 0;
    for (const char *at = text.data; (at = memchr(at, 'v', (size_t)(end - at))); at++) {
        const bool starts_line = at == text.data || at[-1] == '\n' || at[-1] == '\r';
        Vec3 vertex;
        if (starts_line && (at[1] == ' ' || at[1] == '\t') && seen++ % stride == 0 &&
            parse_vertex(at + 1, &vertex)) {
            add_point(cloud, vertex);
        }
    }
    free(text.data);
    return STRAND_OK;
}

static Status add_other_format(Cloud *cloud, const char *path, Error *error)
{
    MeshList meshes = {0};
    const Status status = mesh_file_read(path, &meshes, error);
    for (size_t i = 0; i < meshes.count; i++) {
        for (uint32_t vertex = 0; vertex < mesh_vertex_count(&meshes.items[i]); vertex++) {
            add_point(cloud, mesh_position(&meshes.items[i], vertex));
        }
    }
    mesh_list_free(&meshes);
    return status;
}

Status cloud_add_mesh(Cloud *cloud, const char *path, Vec3 offset, Error *error)
{
    const size_t first = cloud->points.count;
    TRY(text_ends_with(path, ".obj") ? add_wavefront(cloud, path, error)
                                     : add_other_format(cloud, path, error));
    for (size_t i = first; i < cloud->points.count; i++) {
        Vec3 *point = &cloud->points.items[i];
        if (!(vec_length(*point) <= FARTHEST_LOCATION)) {
            return BAD_INPUT(error, "%s: reaches farther than %g m; a mesh must be in metres", path,
                             FARTHEST_LOCATION);
        }
        *point = vec_add(*point, offset);
    }
    return cloud->points.count > first || cloud->failed
               ? STRAND_OK
               : BAD_INPUT(error, "%s: holds no vertices", path);
}

typedef struct Folded {
    const Cloud *cloud;
    double floor, half_width;
} Folded;

/* With the right side folded onto the left. */
static Vec3 outermost(const Folded *folded, Vec3 direction)
{
    Vec3 best = vec3(0, 0, 0);
    double reach = -INFINITY;
    for (size_t i = 0; i < folded->cloud->points.count; i++) {
        const Vec3 given = folded->cloud->points.items[i];
        const Vec3 point = vec3(given.x, lesser(fabs(given.y), folded->half_width),
                                greater(given.z, folded->floor));
        if (vec_dot(point, direction) > reach) {
            reach = vec_dot(point, direction);
            best = point;
        }
    }
    return best;
}

static void add_distinct(Outline *outline, Vec3 point, double spacing)
{
    for (int i = 0; i < outline->count; i++) {
        if (vec_distance(outline->points[i], point) < spacing) {
            return;
        }
    }
    outline->points[outline->count++] = point;
    if (2.0 * point.y >= spacing) {
        outline->points[outline->count++] = vec3(point.x, -point.y, point.z);
    }
}

Outline outline_of(const Cloud *cloud, double floor, double half_width)
{
    const Folded folded = {cloud, floor, half_width};
    Outline outline = {0};
    outline.max = vec3(outermost(&folded, vec3(1, 0, 0)).x, outermost(&folded, vec3(0, 1, 0)).y,
                       outermost(&folded, vec3(0, 0, 1)).z);
    outline.min = vec3(outermost(&folded, vec3(-1, 0, 0)).x, -outline.max.y,
                       outermost(&folded, vec3(0, 0, -1)).z);
    const Vec3 size = vec_sub(outline.max, outline.min);
    const Vec3 scale =
        vec3(1.0 / greater(size.x, 1e-3), 1.0 / greater(size.y, 1e-3), 1.0 / greater(size.z, 1e-3));
    outline.roof_front = outermost(&folded, vec3(0.2, 0.1, 1.0));

    /* The slight lean outward picks the end of a straight edge, not some point along it. */
    static const double leans[] = {1.0, 0.05};
    for (size_t pass = 0; pass < COUNT_OF(leans); pass++) {
        for (int i = 0; i < 9; i++) {
            const int row = i / 3;
            const Vec3 direction = vec3(i % 3 - 1, leans[pass], row - 1);
            if (pass == 0 || i != 4) {
                add_distinct(&outline, outermost(&folded, vec_mul(direction, scale)), 0.1 * size.y);
            }
        }
    }
    return outline;
}

void outline_add_belly(Outline *outline, double rear, double front)
{
    for (int row = 1; row <= BELLY_ROW_COUNT; row++) {
        const double x = lerp(greater(rear, outline->min.x), lesser(front, outline->max.x),
                              row / (BELLY_ROW_COUNT + 1.0));
        add_distinct(outline, vec3(x, 0.5 * outline->max.y, outline->min.z), 0.1 * outline->max.y);
    }
}

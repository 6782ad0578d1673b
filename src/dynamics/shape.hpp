/* Collision shapes, as Chrono's Bullet holds them. A convex one is a core with a margin around it:
 * while the cores are apart, GJK gives a contact quickly and smoothly. */
#pragma once

#include "dynamics/dynamics.h"

#include <BulletCollision/CollisionShapes/cbtBoxShape.h>
#include <BulletCollision/CollisionShapes/cbtBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/cbtConvexHullShape.h>
#include <BulletCollision/CollisionShapes/cbtCylinderShape.h>
#include <BulletCollision/CollisionShapes/cbtSphereShape.h>
#include <BulletCollision/CollisionShapes/cbtTriangleMesh.h>
#include <LinearMath/cbtConvexHullComputer.h>

#include <memory>
#include <stdexcept>
#include <vector>

namespace strand
{

inline cbtVector3 to_bullet(Vec3 v)
{
    return {static_cast<cbtScalar>(v.x), static_cast<cbtScalar>(v.y), static_cast<cbtScalar>(v.z)};
}

inline Vec3 from_bullet(const cbtVector3 &v)
{
    return {v.x(), v.y(), v.z()};
}

struct Plane {
    Vec3 normal;
    double offset;

    double height_of(Vec3 point) const
    {
        return vec_dot(normal, point) - offset;
    }
};

class Shape
{
public:
    Vec3 middle{}, half{}; /* of its bounding box */
    double radius = 0.0;   /* of a sphere about `middle` that holds it */
    double margin = 0.0;
    bool round = false;                     /* a sphere or a tyre: it touches a face at one point */
    std::vector<Plane> faces;               /* of a box or a hull */
    std::unique_ptr<cbtConvexShape> convex; /* of a mesh: its hull, if it is on a free body */
    std::unique_ptr<cbtTriangleMesh> triangles;
    std::unique_ptr<cbtBvhTriangleMeshShape> mesh;

    Shape(const ShapeDef &def, bool fixed)
    {
        if (def.type == SHAPE_HULL || def.type == SHAPE_MESH) {
            bound_points(def);
            if (def.type == SHAPE_MESH) {
                make_mesh(def);
            }
            if (def.type == SHAPE_HULL || !fixed) {
                make_hull(def);
            }
        } else {
            make_primitive(def);
        }
    }

private:
    static constexpr double widest_margin = 0.02; /* m: it rounds the edges of solids */
    static constexpr double margin_share = 0.2;   /* of the least half length */
    static constexpr double shoulder_share = 0.7; /* of a tyre's: more than it is ever pressed in */
    static constexpr double largest_size = 1e6;   /* m */

    void make_primitive(const ShapeDef &def)
    {
        half = vec_scale(def.lengths, 0.5);
        half.y = def.type == SHAPE_BOX ? half.y : half.x;
        half.z = def.type == SHAPE_SPHERE ? half.x : half.z;
        const double least = lesser(half.x, lesser(half.y, half.z));
        if (!(least > 0.0 && vec_length(half) < largest_size)) {
            throw std::invalid_argument("a shape's lengths must be above 0 and below 1000 km");
        }
        margin = lesser(widest_margin, margin_share * least);
        if (def.type == SHAPE_SPHERE) {
            round = true;
            radius = margin = half.x;
            convex = std::make_unique<cbtSphereShape>(static_cast<cbtScalar>(radius));
            return;
        }
        if (def.type == SHAPE_CYLINDER) {
            round = def.sensor;
            radius = std::hypot(half.x, half.z);
            margin = round ? shoulder_share * least : margin;
            convex = std::make_unique<cbtCylinderShapeZ>(to_bullet(half));
        } else {
            radius = vec_length(half);
            convex = std::make_unique<cbtBoxShape>(to_bullet(half));
            faces = {{{1, 0, 0}, half.x},  {{-1, 0, 0}, half.x}, {{0, 1, 0}, half.y},
                     {{0, -1, 0}, half.y}, {{0, 0, 1}, half.z},  {{0, 0, -1}, half.z}};
        }
        convex->setMargin(static_cast<cbtScalar>(margin));
    }

    void bound_points(const ShapeDef &def)
    {
        if (!def.points || def.point_count < 3 || def.point_count > INT32_MAX) {
            throw std::invalid_argument("a hull or a mesh needs three points or more");
        }
        Vec3 low = def.points[0];
        Vec3 high = low;
        for (size_t i = 0; i < def.point_count; i++) {
            const Vec3 p = def.points[i];
            if (!(vec_length(p) < largest_size)) {
                throw std::invalid_argument("a shape's points must be finite, and within 1000 km");
            }
            low = {lesser(low.x, p.x), lesser(low.y, p.y), lesser(low.z, p.z)};
            high = {greater(high.x, p.x), greater(high.y, p.y), greater(high.z, p.z)};
        }
        middle = vec_lerp(low, high, 0.5);
        half = vec_sub(high, middle);
        for (size_t i = 0; i < def.point_count; i++) {
            radius = greater(radius, vec_distance(def.points[i], middle));
        }
    }

    /* Bullet computes in floats, so its points count from `middle`. */
    cbtVector3 point_of(const ShapeDef &def, size_t index) const
    {
        if (index >= def.point_count) {
            throw std::invalid_argument("a mesh's triangle names a point that it does not have");
        }
        return to_bullet(vec_sub(def.points[index], middle));
    }

    void make_mesh(const ShapeDef &def)
    {
        if (!def.indices || def.index_count == 0 || def.index_count % 3 != 0) {
            throw std::invalid_argument("a mesh needs triangles, each of three indices");
        }
        triangles = std::make_unique<cbtTriangleMesh>();
        for (size_t i = 0; i < def.index_count; i += 3) {
            triangles->addTriangle(point_of(def, def.indices[i]), point_of(def, def.indices[i + 1]),
                                   point_of(def, def.indices[i + 2]));
        }
        mesh = std::make_unique<cbtBvhTriangleMeshShape>(triangles.get(), false);
    }

    void make_hull(const ShapeDef &def)
    {
        std::vector<cbtVector3> points;
        points.reserve(def.point_count);
        for (size_t i = 0; i < def.point_count; i++) {
            points.push_back(point_of(def, i));
        }
        cbtConvexHullComputer core;
        const auto compute = [&](double shrink) {
            return core.compute(&points[0][0], sizeof points[0], static_cast<int>(points.size()),
                                static_cast<cbtScalar>(shrink), margin_share);
        };
        compute(0.0);
        find_faces(core);
        margin = faces.empty() ? 0.0 : compute(widest_margin);
        if (!(margin >= 0.0) || core.vertices.size() == 0) {
            margin = 0.0;
            compute(0.0);
        }
        convex = std::make_unique<cbtConvexHullShape>(&core.vertices[0][0], core.vertices.size());
        convex->setMargin(static_cast<cbtScalar>(margin));
    }

    /* A flat hull is left without. */
    void find_faces(const cbtConvexHullComputer &hull)
    {
        for (int i = 0; hull.faces.size() >= 4 && i < hull.faces.size(); i++) {
            const cbtConvexHullComputer::Edge *first = &hull.edges[hull.faces[i]];
            const Vec3 corner = from_bullet(hull.vertices[first->getSourceVertex()]);
            const auto from_corner = [&](int vertex) {
                return vec_sub(from_bullet(hull.vertices[vertex]), corner);
            };
            Vec3 area{};
            for (const auto *edge = first->getNextEdgeOfFace(); edge != first;
                 edge = edge->getNextEdgeOfFace()) {
                area = vec_add(area, vec_cross(from_corner(edge->getSourceVertex()),
                                               from_corner(edge->getTargetVertex())));
            }
            const Vec3 normal = vec_unit(area);
            double offset = vec_dot(normal, corner);
            for (int k = 0; k < hull.vertices.size(); k++) { /* A sliver's normal is inexact. */
                offset = greater(offset, vec_dot(normal, from_bullet(hull.vertices[k])));
            }
            if (vec_dot(normal, normal) > 0.0) {
                faces.push_back({normal, offset});
            }
        }
    }
};

} // namespace strand

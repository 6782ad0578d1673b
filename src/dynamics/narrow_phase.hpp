/* Where two shapes overlap. Bullet's detectors are called afresh each time, since its manifolds
 * remember earlier steps, and in the second shape's frame, since floats are coarse far out. */
#pragma once

#include "dynamics/shape.hpp"

#include <BulletCollision/CollisionShapes/cbtTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/cbtGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/cbtGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/cbtPointCollector.h>

#include <array>
#include <optional>

namespace strand
{

struct Overlap {
    Vec3 point;  /* on the second shape */
    Vec3 normal; /* out of it */
    double depth;
    bool on_face = false; /* and so exact */
};

/* A few overlaps that stand for many: those close together are averaged, and when it is full the
 * shallowest of the two nearest gives way. */
class Patch
{
public:
    explicit Patch(double merging_distance) : closeness(merging_distance)
    {
    }

    void add(const Overlap &overlap)
    {
        size_t nearest = 0;
        for (size_t i = 1; i < count; i++) {
            nearest = distance(i, overlap) < distance(nearest, overlap) ? i : nearest;
        }
        if (count > 0 && distance(nearest, overlap) < closeness) {
            Overlap &kept = items[nearest];
            const double share = 1.0 / ++weights[nearest];
            kept = {vec_lerp(kept.point, overlap.point, share),
                    vec_unit(vec_lerp(kept.normal, overlap.normal, share)),
                    lerp(kept.depth, overlap.depth, share)};
        } else if (count < items.size()) {
            weights[count] = 1;
            items[count++] = overlap;
        } else if (overlap.depth > items[nearest].depth) {
            items[nearest] = overlap;
        }
    }

    const Overlap *begin() const
    {
        return items.data();
    }
    const Overlap *end() const
    {
        return items.data() + count;
    }

private:
    double distance(size_t index, const Overlap &overlap) const
    {
        return vec_distance(items[index].point, overlap.point);
    }

    std::array<Overlap, 8> items{};
    std::array<int, 8> weights{};
    size_t count = 0;
    double closeness;
};

inline std::optional<Overlap> closest_points(const cbtConvexShape &first, Pose pose,
                                             const cbtConvexShape &second, double reach)
{
    cbtVoronoiSimplexSolver simplex;
    simplex.setEqualVertexThreshold(1e-10F); /* m²: by default it stops a centimetre short */
    cbtGjkEpaPenetrationDepthSolver penetration;
    cbtGjkPairDetector detector(&first, &second, &simplex, &penetration);
    cbtGjkPairDetector::ClosestPointInput input;
    const Mat3 m = mat_transpose(quat_to_mat(pose.rotation));
    input.m_transformA.setOrigin(to_bullet(pose.position));
    cbtMatrix3x3 &rows = input.m_transformA.getBasis();
    rows[0] = to_bullet(m.x);
    rows[1] = to_bullet(m.y);
    rows[2] = to_bullet(m.z);
    input.m_transformB.setIdentity();
    input.m_maximumDistanceSquared =
        static_cast<cbtScalar>(square(first.getMargin() + second.getMargin() + reach));
    cbtPointCollector result;
    detector.getClosestPoints(input, result, nullptr);
    const Overlap overlap = {from_bullet(result.m_pointInWorld),
                             vec_unit(from_bullet(result.m_normalOnBInWorld)), -result.m_distance};
    if (!result.m_hasResult || !(overlap.depth > -reach) ||
        !vec_is_finite(vec_add(overlap.point, overlap.normal))) {
        return std::nullopt;
    }
    return overlap;
}

/* A round shape against a plane, exactly. GJK's floats would make a parked wheel tremble. */
inline Overlap round_on_plane(const Shape &shape, Vec3 center, Vec3 axis, const Plane &plane)
{
    constexpr double flat_tilt = 0.05; /* rad: within it, the load crosses the tread gradually */
    const double tilt = vec_dot(axis, plane.normal);
    const Vec3 radial = vec_reject(plane.normal, axis);
    const double core_radius = shape.half.x - shape.margin;
    const double core_half_width = shape.half.z - shape.margin;
    Vec3 lowest = vec_add_scaled(center, vec_unit(radial), -core_radius);
    lowest = vec_add_scaled(lowest, axis, -core_half_width * clamp(tilt / flat_tilt, -1.0, 1.0));
    const double reach =
        shape.margin + core_radius * vec_length(radial) + core_half_width * std::fabs(tilt);
    return {vec_add_scaled(lowest, plane.normal, -plane.height_of(lowest)), plane.normal,
            reach - plane.height_of(center), true};
}

/* Beside a long edge GJK's point is good, but its normal strays by degrees. A round shape's own
 * surface gives a better one. */
inline Overlap round_on_point(const Shape &shape, Vec3 center, Vec3 axis, const Overlap &rough)
{
    const Vec3 offset = vec_sub(rough.point, center);
    const double core_half_width = shape.half.z - shape.margin;
    const Vec3 on_core =
        vec_add_scaled(vec_cap(vec_reject(offset, axis), shape.half.x - shape.margin), axis,
                       clamp(vec_dot(offset, axis), -core_half_width, core_half_width));
    const Vec3 inward = vec_sub(on_core, offset);
    const double distance = vec_length(inward);
    if (rough.depth >= shape.margin || distance >= shape.margin || distance == 0.0) {
        return rough;
    }
    return {rough.point, vec_scale(inward, 1.0 / distance), shape.margin - distance};
}

/* Calls `report` with overlaps of a convex shape and another, in whose frame `pose` is given. */
template <class Report> class NarrowPhase final : cbtTriangleCallback
{
public:
    NarrowPhase(const Shape &convex, Pose relative, bool is_sensor, Report reporter)
        : first(convex), pose(relative), axis(quat_rotate(relative.rotation, {0, 0, 1})),
          one_point(is_sensor || convex.round), report(reporter)
    {
    }

    void test(const Shape &second)
    {
        if (second.mesh) {
            const cbtVector3 reach = to_bullet({first.radius, first.radius, first.radius});
            const cbtVector3 center = to_bullet(pose.position);
            second.mesh->processAllTriangles(this, center - reach, center + reach);
        } else if (!first.round || second.faces.empty() || !settle_on_faces(second.faces)) {
            one_point |= second.round;
            test_convex(*second.convex);
        }
        for (const Overlap &overlap : patch) {
            report(overlap);
        }
    }

private:
    static constexpr double rim_slack = 1e-6;    /* m */
    static constexpr double tilt_lift = 0.01;    /* m, at the shape's rim */
    static constexpr double largest_tilt = 0.2;  /* rad */
    static constexpr double merging_share = 0.2; /* of its radius */

    /* False if the contact is at an edge or a corner, and so for GJK. */
    bool settle_on_faces(const std::vector<Plane> &faces)
    {
        Overlap least = {{}, {}, HUGE_VAL};
        for (const Plane &face : faces) {
            const Overlap overlap = round_on_plane(first, pose.position, axis, face);
            if (overlap.depth <= 0.0) {
                return true;
            }
            least = overlap.depth < least.depth ? overlap : least;
        }
        for (const Plane &face : faces) {
            if (face.height_of(least.point) > rim_slack) {
                return false;
            }
        }
        report(least);
        return true;
    }

    void processTriangle(cbtVector3 *corners, int /*part*/, int /*index*/) override
    {
        const std::array<Vec3, 3> p = {from_bullet(corners[0]), from_bullet(corners[1]),
                                       from_bullet(corners[2])};
        const Vec3 normal = vec_unit(vec_cross(vec_sub(p[1], p[0]), vec_sub(p[2], p[0])));
        if (vec_dot(normal, normal) == 0.0) {
            return;
        }
        const bool in_front = vec_dot(normal, vec_sub(pose.position, p[0])) >= 0.0;
        const Vec3 outward = in_front ? normal : vec_neg(normal);
        const Plane plane = {outward, vec_dot(outward, p[0])};
        if (first.round) {
            const Overlap overlap = round_on_plane(first, pose.position, axis, plane);
            bool inside = true;
            for (size_t i = 0; i < 3; i++) {
                const Vec3 inward = vec_unit(vec_cross(normal, vec_sub(p[(i + 1) % 3], p[i])));
                inside &= vec_dot(inward, vec_sub(overlap.point, p[i])) >= -rim_slack;
            }
            if (overlap.depth > 0.0 && inside) {
                report(overlap);
            }
            if (overlap.depth <= 0.0 || inside) {
                return;
            }
        }
        cbtTriangleShape triangle(corners[0], corners[1], corners[2]);
        triangle.setMargin(0);
        test_convex(triangle);
    }

    void test_convex(const cbtConvexShape &second)
    {
        const auto deepest = closest_points(*first.convex, pose, second, 0.0);
        if (deepest && one_point) {
            report(first.round ? round_on_point(first, pose.position, axis, *deepest) : *deepest);
        } else if (deepest && !add_corners(second, *deepest)) {
            patch.add(*deepest);
        }
    }

    /* GJK gives one point, on which nothing can rest. Lifting the shape clear and tilting it four
     * ways brings out the corners of the area that touches. False if they miss the deepest. */
    bool add_corners(const cbtConvexShape &second, const Overlap &deepest)
    {
        const Vec3 normal = deepest.normal;
        const Mat3 axes = quat_to_mat(pose.rotation);
        /* Askew to the shape's own axes, so that a box tilts onto its corners. */
        const bool x_is_steep = std::fabs(vec_dot(axes.x, normal)) > std::sqrt(0.5);
        Vec3 hinge = vec_unit(vec_reject(x_is_steep ? axes.y : axes.x, normal));
        hinge = vec_unit(vec_add(hinge, vec_cross(normal, hinge)));
        const double tilt = lesser(tilt_lift / first.radius, largest_tilt);
        const Vec3 lifted = vec_add_scaled(pose.position, normal, deepest.depth + tilt_lift);
        double found = 0.0;
        for (int i = 0; i < 4; i++, hinge = vec_cross(normal, hinge)) {
            const Pose tilted = {lifted, quat_mul(quat_about(hinge, tilt), pose.rotation)};
            const auto near = closest_points(*first.convex, tilted, second, 3.0 * tilt_lift);
            if (!near) {
                continue;
            }
            const Vec3 on_tilted = vec_add_scaled(near->point, near->normal, -near->depth);
            const Vec3 on_first = pose_apply(pose, pose_unapply(tilted, on_tilted));
            const double depth = vec_dot(vec_sub(near->point, on_first), normal);
            if (depth > 0.0) {
                patch.add({vec_add_scaled(on_first, normal, depth), normal, depth});
                found = greater(found, depth);
            }
        }
        return found > 0.5 * deepest.depth;
    }

    const Shape &first;
    Pose pose;
    Vec3 axis;
    bool one_point;
    Report report;
    Patch patch{merging_share * first.radius};
};

} // namespace strand

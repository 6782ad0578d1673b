#include "vehicle/mechanism/inertia.h"

Mat3 tensor_rotated(Mat3 tensor, Mat3 axes)
{
    return mat_mul(axes, mat_mul(tensor, mat_transpose(axes)));
}

Mat3 tensor_sum(Mat3 a, Mat3 b, double b_scale)
{
    return (Mat3){vec_add_scaled(a.x, b.x, b_scale), vec_add_scaled(a.y, b.y, b_scale),
                  vec_add_scaled(a.z, b.z, b_scale)};
}

/* Sylvester's criterion. */
bool tensor_is_positive(Mat3 tensor)
{
    const Vec3 minors = vec_cross(tensor.x, tensor.y);
    return tensor.x.x > 0.0 && minors.z > 0.0 && vec_dot(minors, tensor.z) > 0.0;
}

/* Steiner's theorem. */
static Mat3 tensor_about(Inertia inertia, Vec3 point)
{
    const Vec3 r = vec_sub(inertia.center, point);
    const double squared = vec_dot(r, r);
    const Mat3 outer = {vec_scale(r, r.x), vec_scale(r, r.y), vec_scale(r, r.z)};
    const Mat3 shift = tensor_sum(mat_diagonal(vec3(squared, squared, squared)), outer, -1.0);
    return tensor_sum(inertia.tensor, shift, inertia.mass);
}

Inertia inertia_joined(Inertia a, Inertia b)
{
    const double mass = a.mass + b.mass;
    const Vec3 center = mass != 0.0 ? vec_lerp(a.center, b.center, b.mass / mass) : a.center;
    return (Inertia){mass, center,
                     tensor_sum(tensor_about(a, center), tensor_about(b, center), 1.0)};
}

Inertia inertia_of_box(double mass, Vec3 center, Vec3 lengths)
{
    const Vec3 s = vec_scale(vec_mul(lengths, lengths), mass / 12.0);
    return (Inertia){mass, center, mat_diagonal(vec3(s.y + s.z, s.x + s.z, s.x + s.y))};
}

/* Moments, and under another key the tensor's xy, xz and yz. */
static Mat3 tensor_read(Node part, const char *moments, const char *products)
{
    const Vec3 m = node_positive_vector(part, moments);
    const Vec3 p = node_has(part, products) ? node_vector(part, products) : vec3(0, 0, 0);
    const Mat3 tensor = {{m.x, p.x, p.y}, {p.x, m.y, p.z}, {p.y, p.z, m.z}};
    if (!tensor_is_positive(tensor)) {
        node_fail(part, products, "are too large beside the moments: no body has such an inertia");
    }
    return tensor;
}

Mat3 tensor_read_any(Node part)
{
    return node_has(part, "Moments of Inertia") || node_has(part, "Products of Inertia")
               ? tensor_read(part, "Moments of Inertia", "Products of Inertia")
               : tensor_read(part, "Inertia", "Inertia Products");
}

Vec3 location_read(Node part, const char *key)
{
    const Vec3 location = node_vector(part, key);
    if (vec_length(location) > FARTHEST_LOCATION) {
        node_fail(part, key, "lies %g m away, but must be within %g m; lengths are in metres",
                  vec_length(location), FARTHEST_LOCATION);
    }
    return location;
}

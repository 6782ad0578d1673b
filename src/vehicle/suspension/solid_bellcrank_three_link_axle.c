/* A three-link axle with knuckles. A drag link turns a bell crank on the tube, and a tie rod joins
 * that to each knuckle. */
#include "vehicle/suspension/solid_axle.h"

static LinkIndex add_bellcrank(const Mount *left, LinkIndex tube, Vec3 pivot)
{
    const Node part = mount_part(left, "Bellcrank");
    const LinkIndex crank = mount_axle_link(left, "bellcrank", part, pivot, axes_of_chassis());
    mechanism_hinge(left->mechanism, tube, crank, pivot, vec3(0, 0, 1));

    const Node drag = mount_part(left, "Draglink");
    const Span span =
        mount_span(left, drag, crank, "Location Bellcrank", left->steering, "Location Steering");
    mount_rod(left, mount_axle_link(left, "drag_link", drag, span_middle(span), axes_of_chassis()),
              drag, span);
    mechanism_draw(left->mechanism, crank, pivot, span.from, part_radius(part));
    return crank;
}

static void add_steered_side(const Mount *mount, LinkIndex tube, LinkIndex crank, Vec3 pivot)
{
    const LinkIndex knuckle = axle_knuckle(mount, tube);
    const Node part = mount_part(mount, "Tierod");
    const Vec3 inner = mount_point(mount, mount_part(mount, "Bellcrank"), "Location Tierod");
    const Vec3 outer = mount_point(mount, mount_part(mount, "Knuckle"), "Location Tierod");
    const Span span = {crank, knuckle, inner, outer};
    mount_rod(mount, mount_link(mount, "tie_rod", part, span_middle(span), axes_of_chassis()), part,
              span);
    mechanism_draw(mount->mechanism, crank, pivot, inner, part_radius(part));
    axle_draw_knuckle_arm(mount, knuckle, outer);
}

void solid_bellcrank_three_link_axle(const Mount *mount)
{
    const Mount right = mount_on(mount, RIGHT);
    const LinkIndex tube = axle_tube(mount);
    axle_three_links(mount, tube);
    const Vec3 pivot = mount_point(mount, mount_part(mount, "Bellcrank"), "Location Axle");
    const LinkIndex crank = add_bellcrank(mount, tube, pivot);
    add_steered_side(mount, tube, crank, pivot);
    add_steered_side(&right, tube, crank, pivot);
}

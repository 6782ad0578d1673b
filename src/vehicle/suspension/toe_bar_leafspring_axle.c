/* A leaf-spring axle with knuckles. A drag link steers one, and a toe bar joins it to the other. */
#include "vehicle/suspension/solid_axle.h"

static void add_toe_bar(const Mount *left, const Mount *right, const LinkIndex knuckles[2])
{
    const Node part = mount_part(left, "Tierod");
    const Span span = {knuckles[RIGHT], knuckles[LEFT],
                       mount_point(right, part, "Location Knuckle"),
                       mount_point(left, part, "Location Knuckle")};
    mount_rod(left, mount_axle_link(left, "toe_bar", part, span_middle(span), axes_of_chassis()),
              part, span);
    axle_draw_knuckle_arm(right, span.a, span.from);
    axle_draw_knuckle_arm(left, span.b, span.to);
}

/* The file gives the drag link's points where they are, on whichever side that is. */
static void add_drag_link(const Mount *left, const LinkIndex knuckles[2])
{
    const Node part = mount_part(left, "Draglink");
    const Vec3 on_knuckle = mount_point(left, mount_part(left, "Knuckle"), "Location Draglink");
    const Mount steered = mount_on(left, on_knuckle.y < left->origin.y ? RIGHT : LEFT);
    const Span span = {knuckles[steered.side], left->steering, on_knuckle,
                       mount_point(left, part, "Location Chassis")};
    mount_rod(left, mount_axle_link(left, "drag_link", part, span_middle(span), span_axes(span)),
              part, span);
    axle_draw_knuckle_arm(&steered, span.a, on_knuckle);
}

void toe_bar_leafspring_axle(const Mount *mount)
{
    const Mount right = mount_on(mount, RIGHT);
    const LinkIndex tube = axle_tube(mount);
    axle_guide(mount, tube);
    LinkIndex knuckles[2];
    knuckles[LEFT] = axle_knuckle(mount, tube);
    knuckles[RIGHT] = axle_knuckle(&right, tube);
    add_toe_bar(mount, &right, knuckles);
    add_drag_link(mount, knuckles);
}

/* What suspension templates are written with. A file describes the left side in the suspension's
 * own frame; a mount reads its points for either side, in the chassis frame. */
#pragma once

#include "vehicle/mechanism/mechanism.h"

typedef struct Mount {
    Node file;
    Mechanism *mechanism;
    Vec3 origin;
    LinkIndex steering; /* what tie rods hold on to: a steering link, or the chassis */
    int axle;
    Side side;
    double extra_toe; /* rad inward, beyond the file's */
} Mount;

/* A template adds one side, or for a solid axle both when it is given the left one. */
typedef void SuspensionTemplate(const Mount *mount);

SuspensionTemplate double_wishbone, single_wishbone, macpherson_strut, multi_link,
    semi_trailing_arm, three_link_irs, rigid_suspension, leafspring_axle, toe_bar_leafspring_axle,
    solid_three_link_axle, solid_bellcrank_three_link_axle;

Mount mount_on(const Mount *mount, Side side);
Hub *mount_hub(const Mount *mount);

/* The object at a key of the file. */
Node mount_part(const Mount *mount, const char *key);
Vec3 mount_point(const Mount *mount, Node part, const char *key);
Vec3 mount_direction(const Mount *mount, Node part, const char *key);

/* Two points of a part, which must lie apart. */
Span mount_span(const Mount *mount, Node part, LinkIndex a, const char *from, LinkIndex b,
                const char *to);

/* A link of this side with the part's mass, and its inertia in those axes. */
LinkIndex mount_link(const Mount *mount, const char *name, Node part, Vec3 center, Mat3 axes);

/* The same for a link that belongs to both sides. */
LinkIndex mount_axle_link(const Mount *mount, const char *name, Node part, Vec3 center, Mat3 axes);

/* Adds the spindle, turning in `carrier`, and returns its centre. */
Vec3 mount_spindle(const Mount *mount, LinkIndex carrier);

/* The "Upright", with the spindle in it. */
LinkIndex mount_upright(const Mount *mount);

/* Lets the carrier steer about the line through both points. */
void mount_kingpin(const Mount *mount, Vec3 lower, Vec3 upper);

typedef struct Wishbone {
    LinkIndex link;
    Vec3 ball; /* on the upright */
} Wishbone;

/* A triangular arm, hinged on the chassis, with a ball joint on the upright. */
Wishbone mount_wishbone(const Mount *mount, const char *name, Node part, LinkIndex upright);

/* The "Tierod", from the steering link to the upright: a body if it has a mass. */
void mount_tie_rod(const Mount *mount, LinkIndex upright);

/* A rod with a mass: a universal joint at the span's start and a ball joint at its end. */
void mount_rod(const Mount *mount, LinkIndex rod, Node part, Span span);

/* Axes with Z along the span. */
Mat3 span_axes(Span span);
Vec3 span_middle(Span span);

/* The "Shock", or that and the "Spring", from the chassis to the point at `key` on `link`. */
void mount_shock(const Mount *mount, LinkIndex link, const char *key);
void mount_spring_and_shock(const Mount *mount, LinkIndex link, const char *key);

/* Makes the joint that was added last a bushing, if the part has one at that key. */
void mount_bushing(const Mount *mount, Node part, const char *key);

#include "vehicle/suspension/suspension.h"

#include "vehicle/suspension/mount.h"

typedef struct SuspensionRow {
    const char *name;
    SuspensionTemplate *add;
    bool solid;
    bool steerable;
} SuspensionRow;

static const SuspensionRow templates[] = {
    {"DoubleWishbone", double_wishbone, .steerable = true},
    {"SingleWishbone", single_wishbone, .steerable = true},
    {"MacPhersonStrut", macpherson_strut, .steerable = true},
    {"MultiLink", multi_link, .steerable = true},
    {"SemiTrailingArm", semi_trailing_arm, .steerable = false},
    {"ThreeLinkIRS", three_link_irs, .steerable = false},
    {"RigidSuspension", rigid_suspension, .steerable = false},
    {"LeafspringAxle", leafspring_axle, .solid = true},
    {"ToeBarLeafspringAxle", toe_bar_leafspring_axle, .solid = true, .steerable = true},
    {"SolidThreeLinkAxle", solid_three_link_axle, .solid = true},
    {"SolidBellcrankThreeLinkAxle", solid_bellcrank_three_link_axle, .solid = true,
     .steerable = true},
};

void suspension_read(Node file, Mechanism *mechanism, Vec3 location, LinkIndex steering)
{
    const SuspensionRow *row = NODE_TEMPLATE(file, "Suspension", templates);
    const bool steered = steering != NO_LINK;
    const Mount left = {.file = file,
                        .mechanism = mechanism,
                        .origin = location,
                        .steering = steered ? steering : CHASSIS,
                        .axle = mechanism->hub_count / 2,
                        .side = LEFT};
    const Mount right = mount_on(&left, RIGHT);
    const Hub bare = {.antiroll = NO_LINK, .damper = -1, .steered = steered};
    *mount_hub(&left) = bare;
    *mount_hub(&right) = bare;
    mechanism->hub_count += 2;
    if (!row) {
        return;
    }
    if (steered && !row->steerable) {
        node_fail(file, "Template",
                  "a %s cannot be steered; take the \"Steering Index\" off its axle", row->name);
    }
    row->add(&left);
    if (!row->solid) {
        row->add(&right);
    }
}

#include "show/model/person.h"

#include "base/table.h"

enum { LIMB_SEGMENTS = 8, TORSO_SEGMENTS = 12 };
static const double upper_arm = 0.29; /* m */
static const double forearm = 0.26;   /* m */
static const Paint webbing = {0.015, 0.015, 0.018, 0.8};

/* Radii along a limb: 0 is its root, 1 its middle joint and 2 its end. */
static const TablePoint arm_radii[] = {{0, 0.047},   {0.22, 0.051}, {0.55, 0.046}, {0.88, 0.038},
                                       {1.0, 0.038}, {1.14, 0.04},  {1.35, 0.04},  {2, 0.025}};
static const TablePoint leg_radii[] = {{0, 0.088},    {0.3, 0.086}, {0.65, 0.072},
                                       {0.88, 0.057}, {1.0, 0.055}, {1.12, 0.052},
                                       {1.35, 0.058}, {1.8, 0.035}, {2, 0.033}};

/* Height above the hips, half depth, half width, and how far forward the middle lies. */
typedef struct Girth {
    double z, depth, width, forward;
} Girth;

static const Girth torso[] = {
    {-0.1, 0, 0, -0.01},     {-0.085, 0.075, 0.12, -0.01}, {0.0, 0.112, 0.172, -0.015},
    {0.11, 0.1, 0.155, 0},   {0.2, 0.098, 0.148, 0.005},   {0.35, 0.118, 0.172, 0.012},
    {0.45, 0.1, 0.182, 0.0}, {0.5, 0.072, 0.15, -0.01},    {0.535, 0.052, 0.06, -0.01}};
enum { WAIST = 3 };

typedef struct Limb {
    Vec3 root, joint, end;
} Limb;

/* Two bones from `root` towards `goal`, with their joint pushed towards `bend`. */
static Limb reach(Vec3 root, Vec3 goal, Vec3 bend, double first, double second)
{
    const Vec3 axis = vec_unit(vec_sub(goal, root));
    const double span =
        clamp(vec_distance(goal, root), 0.3 * (first + second), 0.999 * (first + second));
    const double along = (square(first) - square(second) + square(span)) / (2.0 * span);
    const double out = sqrt(greater(square(first) - square(along), 0.0));
    return (Limb){
        root,
        vec_add_scaled(vec_add_scaled(root, axis, along), vec_unit(vec_reject(bend, axis)), out),
        vec_add_scaled(root, axis, span)};
}

static Vec3 limb_point(const Limb *limb, double along)
{
    return along < 1.0 ? vec_lerp(limb->root, limb->joint, along)
                       : vec_lerp(limb->joint, limb->end, along - 1.0);
}

/* The stretch of a limb between two places, rounded at its root and `padding` thicker than skin. */
static void add_stretch(Shape *shape, const Limb *limb, Table radii, double from, double to,
                        double padding)
{
    Knot knots[MOST_KNOTS];
    size_t count = 0;
    if (from == 0.0) {
        const double radius = radii.points[0].y + padding;
        const Vec3 back = vec_scale(vec_unit(vec_sub(limb->root, limb->joint)), radius);
        knots[count++] = (Knot){vec_add_scaled(limb->root, back, 0.9), 0.0};
        knots[count++] = (Knot){vec_add_scaled(limb->root, back, 0.6), 0.75 * radius};
    }
    knots[count++] = (Knot){limb_point(limb, from), table_held(radii, from) + padding};
    for (size_t p = 0; p < radii.count; p++) {
        if (radii.points[p].x > from && radii.points[p].x < to) {
            knots[count++] =
                (Knot){limb_point(limb, radii.points[p].x), radii.points[p].y + padding};
        }
    }
    knots[count++] = (Knot){limb_point(limb, to), table_held(radii, to) + padding};
    if (padding > 0.0) {
        knots[count++] = (Knot){limb_point(limb, to + 0.01), 0.8 * table_held(radii, to)};
    }
    shape_add_tube(shape, knots, count, LIMB_SEGMENTS);
}

static void add_limb(Shape *shape, const Limb *limb, Table radii, double clothed, Paint cloth,
                     Paint skin)
{
    add_stretch(shape, limb, radii, 0.0, clothed, 0.008);
    shape_coat(shape, cloth);
    add_stretch(shape, limb, radii, clothed - 0.05, 2.0, 0.0);
    shape_coat(shape, skin);
}

/* The spine's frame at a height: it turns from the pelvis' to the chest's. */
static Pose spine(const Stance *stance, double z)
{
    const double share = smoothstep(0.0, 0.4, z);
    const Quat mean = quat_lerp(stance->pelvis, stance->chest, 0.7 * share);
    return pose_of(vec_add(stance->hips, quat_rotate(mean, vec3(0, 0, z))),
                   quat_lerp(stance->pelvis, stance->chest, share));
}

Vec3 stance_shoulder(const Stance *stance, int side)
{
    return pose_apply(spine(stance, 0.44), vec3(-0.005, 0.172 * side_sign(side), 0));
}

Pose stance_head(const Stance *stance)
{
    const Vec3 neck = spine(stance, 0.58).position;
    return pose_of(vec_add(neck, quat_rotate(stance->head, vec3(0.02, 0, 0.1))), stance->head);
}

Vec3 stance_eye(const Stance *stance)
{
    return pose_apply(stance_head(stance), vec3(0.08, 0, 0.015));
}

static void add_trunk(Shape *shape, const Stance *stance, const Girth *girths, size_t count,
                      double padding, Paint paint)
{
    Ring rings[COUNT_OF(torso)];
    for (size_t g = 0; g < count; g++) {
        const Pose frame = spine(stance, girths[g].z);
        const double more = girths[g].depth > 0.0 ? padding : 0.0;
        rings[g] = (Ring){pose_apply(frame, vec3(girths[g].forward, 0, 0)),
                          quat_rotate(frame.rotation, vec3(girths[g].depth + more, 0, 0)),
                          quat_rotate(frame.rotation, vec3(0, girths[g].width + more, 0))};
    }
    shape_add_loft(shape, rings, count, TORSO_SEGMENTS, 2.5);
    shape_coat(shape, paint);
}

/* Half closed, with its palm towards `inward`. */
static void add_hand(Shape *shape, const Limb *arm, Vec3 inward, int side)
{
    /* Along the arm, towards the palm, half breadth and half thickness, and the curl. */
    static const double sections[][5] = {
        {-0.01, 0, 0.026, 0.022, 0},   {0.04, -0.004, 0.04, 0.018, 0},
        {0.088, 0, 0.043, 0.016, 0.5}, {0.115, 0.03, 0.04, 0.012, 1.5},
        {0.1, 0.06, 0.034, 0.01, 2.4}, {0.09, 0.066, 0, 0, 2.4}};
    const Vec3 onward = vec_unit(vec_sub(arm->end, arm->joint));
    const Vec3 palm = vec_unit(vec_reject(inward, onward));
    const Vec3 across = vec_cross(palm, onward);
    Ring rings[COUNT_OF(sections)];
    for (size_t s = 0; s < COUNT_OF(sections); s++) {
        const double *at = sections[s];
        rings[s] = (Ring){
            vec_add_scaled(vec_add_scaled(arm->end, onward, at[0]), palm, at[1]),
            vec_scale(across, at[2]),
            vec_add_scaled(vec_scale(palm, at[3] * cos(at[4])), onward, -at[3] * sin(at[4]))};
    }
    shape_add_loft(shape, rings, COUNT_OF(rings), LIMB_SEGMENTS, 2.6);
    const Vec3 out = vec_add_scaled(vec_scale(across, side_sign(side)), palm, 0.7);
    const Knot thumb[] = {
        {vec_add_scaled(rings[0].center, out, 0.008), 0.018},
        {vec_add_scaled(rings[1].center, out, 0.042), 0.013},
        {vec_add_scaled(rings[2].center, out, 0.05), 0.01},
        {vec_add_scaled(vec_add_scaled(rings[2].center, out, 0.05), onward, 0.01), 0}};
    shape_add_tube(shape, thumb, COUNT_OF(thumb), 5);
}

static void add_arm(Shape *shape, const Stance *stance, const Outfit *outfit, int side)
{
    /* An elbow points back and down, but comes forward as the hand is raised. */
    const Vec3 shoulder = stance_shoulder(stance, side);
    const double raised = smoothstep(
        -0.1, 0.25,
        quat_rotate(quat_inverse(stance->chest), vec_sub(stance->wrists[side], shoulder)).z);
    const Vec3 bend =
        quat_rotate(stance->chest,
                    vec3(lerp(-0.7, 0.5, raised), lerp(0.55, 0.9, raised) * side_sign(side), -0.6));
    const Limb arm = reach(shoulder, stance->wrists[side], bend, upper_arm, forearm);
    add_limb(shape, &arm, (Table){arm_radii, COUNT_OF(arm_radii)}, outfit->sleeves, outfit->shirt,
             outfit->skin);
    add_hand(shape, &arm, quat_rotate(stance->chest, vec3(0, -side_sign(side), 0)), side);
    shape_coat(shape, outfit->skin);
}

static void add_foot(Shape *shape, Pose ankle, Paint paint)
{
    static const Girth sections[] = {{-0.04, 0, 0, -0.07},         {-0.03, 0.038, 0.032, -0.055},
                                     {-0.018, 0.052, 0.04, 0.0},   {-0.04, 0.03, 0.047, 0.1},
                                     {-0.05, 0.019, 0.038, 0.165}, {-0.055, 0, 0, 0.19}};
    Ring rings[COUNT_OF(sections)];
    for (size_t s = 0; s < COUNT_OF(sections); s++) {
        rings[s] = (Ring){pose_apply(ankle, vec3(sections[s].forward, 0, sections[s].z)),
                          quat_rotate(ankle.rotation, vec3(0, sections[s].width, 0)),
                          quat_rotate(ankle.rotation, vec3(0, 0, sections[s].depth))};
    }
    shape_add_loft(shape, rings, COUNT_OF(rings), LIMB_SEGMENTS, 2.6);
    shape_coat(shape, paint);
}

static void add_leg(Shape *shape, const Stance *stance, const Outfit *outfit, int side)
{
    const Pose pelvis = pose_of(stance->hips, stance->pelvis);
    const Vec3 hip = pose_apply(pelvis, vec3(0, 0.5 * PERSON_HIP_WIDTH * side_sign(side), 0));
    /* The knee bends at right angles to the leg, so it is right whether that hangs or is raised. */
    const Vec3 left = quat_rotate(stance->pelvis, vec3(0, 1, 0));
    const Vec3 bend = vec_add_scaled(vec_cross(vec_unit(vec_sub(stance->ankles[side], hip)), left),
                                     left, 0.15 * side_sign(side));
    const Limb leg = reach(hip, stance->ankles[side], bend, PERSON_THIGH, PERSON_SHIN);
    const Table radii = {leg_radii, COUNT_OF(leg_radii)};
    add_limb(shape, &leg, radii, outfit->legs, outfit->trousers, outfit->skin);
    if (outfit->has_harness) {
        add_stretch(shape, &leg, radii, 0.3, 0.48, 0.02);
        shape_coat(shape, webbing);
    }
    const Quat sole = quat_mul(
        stance->pelvis, quat_from_angles(vec3(0, stance->toes[side], 0.12 * side_sign(side))));
    add_foot(shape, pose_of(leg.end, sole), outfit->shoes);
}

static void add_vest(Shape *shape, const Stance *stance, const Outfit *outfit)
{
    static const Girth vest[] = {{0.13, 0.07, 0.125, 0},      {0.15, 0.108, 0.155, 0.005},
                                 {0.35, 0.128, 0.165, 0.014}, {0.46, 0.105, 0.135, 0.005},
                                 {0.52, 0.07, 0.1, -0.01},    {0.53, 0.03, 0.04, -0.01}};
    add_trunk(shape, stance, vest, COUNT_OF(vest), 0.026, outfit->vest);
    for (int strap = 0; strap < 2; strap++) {
        const double z = 0.19 + 0.11 * strap;
        const Girth band[] = {{z, 0.112 + 0.011 * strap, 0.157 + 0.006 * strap, 0.009},
                              {z + 0.03, 0.115 + 0.011 * strap, 0.159 + 0.006 * strap, 0.009}};
        add_trunk(shape, stance, band, 2, 0.032, webbing);
    }
}

void model_person(Shape *shape, const Stance *stance, const Outfit *outfit)
{
    add_trunk(shape, stance, torso, WAIST + 1, outfit->has_harness ? 0.018 : 0.0,
              outfit->has_harness ? webbing : outfit->trousers);
    add_trunk(shape, stance, torso + WAIST, COUNT_OF(torso) - WAIST, 0.006, outfit->shirt);
    if (outfit->has_vest) {
        add_vest(shape, stance, outfit);
    }
    const Knot neck[] = {{spine(stance, 0.5).position, 0.055},
                         {spine(stance, 0.62).position, 0.047}};
    shape_add_tube(shape, neck, COUNT_OF(neck), LIMB_SEGMENTS);
    shape_coat(shape, outfit->skin);
    for (int side = 0; side < 2; side++) {
        add_arm(shape, stance, outfit, side);
        add_leg(shape, stance, outfit, side);
    }
}

static void add_skull(Shape *shape, const Girth *girths, size_t count, double tilt, Paint paint)
{
    Ring rings[8];
    for (size_t g = 0; g < count; g++) {
        rings[g] = (Ring){
            {girths[g].forward, 0, girths[g].z}, {girths[g].depth, 0, 0}, {0, girths[g].width, 0}};
    }
    const uint32_t first = shape_count(shape);
    shape_add_loft(shape, rings, count, TORSO_SEGMENTS, 2.2);
    mesh_transform(&shape->mesh, first, pose_pitched(vec3(0, 0, 0), tilt));
    shape_coat(shape, paint);
}

static void add_dome(Shape *shape, double size, double tilt, Paint paint)
{
    const Girth dome[] = {{0.02, 0.09, 0.07, 0},
                          {0.022, 0.104 * size, 0.083 * size, 0},
                          {0.065 * size, 0.096 * size, 0.078 * size, 0.004},
                          {0.1 * size, 0.068 * size, 0.056 * size, 0.008},
                          {0.122 * size, 0, 0, 0.01}};
    add_skull(shape, dome, COUNT_OF(dome), tilt, paint);
}

static void add_face(Shape *shape, const Outfit *outfit)
{
    const uint32_t first = shape_count(shape);
    const size_t first_index = shape->mesh.indices.count;
    mesh_add_ellipsoid(&shape->mesh, pose_at(-0.005, 0.076, -0.005), vec3(0.032, 0.016, 0.055), 6);
    shape_coat(shape, outfit->skin);
    const Pose lens = pose_of(vec3(0.089, 0.033, 0.014), quat_about(vec3(0, 0, 1), 0.3));
    mesh_add_ellipsoid(&shape->mesh, lens, vec3(0.02, 0.062, 0.04), 8);
    shape_add_rod(shape, vec3(0.075, 0.064, 0.022), vec3(0.0, 0.079, 0.02), 0.004);
    shape_coat(shape, (Paint){0.006, 0.006, 0.008, 0.15});
    shape_mirror(shape, first, first_index);

    mesh_add_ellipsoid(&shape->mesh, pose_pitched(vec3(0.097, 0, -0.014), -0.4),
                       vec3(0.03, 0.028, 0.055), 6);
    shape_coat(shape, outfit->skin);
    mesh_add_ellipsoid(&shape->mesh, pose_at(0.088, 0, -0.06), vec3(0.016, 0.046, 0.012), 6);
    shape_coat(shape, paint_mix(outfit->skin, (Paint){0.2, 0.03, 0.03, 0.5}, 0.6));
}

void model_head(Shape *shape, const Outfit *outfit)
{
    static const Girth skull[] = {{-0.115, 0, 0, 0.05},         {-0.1, 0.042, 0.036, 0.04},
                                  {-0.055, 0.08, 0.062, 0.012}, {0.0, 0.095, 0.074, 0},
                                  {0.05, 0.094, 0.074, -0.002}, {0.09, 0.066, 0.054, -0.005},
                                  {0.11, 0, 0, -0.005}};
    add_skull(shape, skull, COUNT_OF(skull), 0.0, outfit->skin);
    add_face(shape, outfit);
    add_dome(shape, 1.0, -0.6, outfit->hair);
    if (outfit->headwear == HEADWEAR_PONYTAIL) {
        static const Knot tail[] = {{{-0.09, 0, 0.05}, 0.018},
                                    {{-0.135, 0, 0.03}, 0.03},
                                    {{-0.155, 0, -0.06}, 0.028},
                                    {{-0.14, 0, -0.19}, 0}};
        shape_add_tube(shape, tail, COUNT_OF(tail), 6);
        shape_coat(shape, outfit->hair);
    } else if (outfit->headwear == HEADWEAR_CAP) {
        add_dome(shape, 1.06, -0.2, outfit->hat);
        mesh_add_ellipsoid(&shape->mesh, pose_pitched(vec3(0.11, 0, 0.046), 0.1),
                           vec3(0.16, 0.15, 0.016), 10);
        shape_coat(shape, outfit->hat);
    } else if (outfit->headwear == HEADWEAR_HELMET) {
        add_dome(shape, 1.2, -0.32, outfit->hat);
    }
}

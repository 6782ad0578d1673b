#include "vehicle/chassis.h"

#include "base/text.h"

const Vec3 plain_paint = {0.22, 0.27, 0.16};

static const double STEEL_FRICTION = 0.5;
static const double LARGEST_SHAPE = 100.0; /* m */

static Inertia read_component(Node component)
{
    const Node frame = node_get(component, "Centroidal Frame");
    Inertia inertia = {.center = location_read(frame, "Location")};
    const Mat3 axes = quat_to_mat(node_rotation(frame, "Orientation"));
    const double sign = node_flag_or(component, "Void", false) ? -1.0 : 1.0;
    inertia.mass = sign * node_positive(component, "Mass");
    inertia.tensor = tensor_sum((Mat3){0}, tensor_rotated(tensor_read_any(component), axes), sign);
    return inertia;
}

static Inertia read_inertia(Node file)
{
    const Node components = node_get(file, "Components");
    Inertia sum = {0};
    for (size_t i = 0; i < node_count(components); i++) {
        sum = inertia_joined(sum, read_component(node_item(components, i)));
    }
    if (!(sum.mass > 0.0) || !tensor_is_positive(sum.tensor)) {
        node_fail(components, NULL, "must add up to a positive mass and inertia");
    }
    return sum;
}

static Visual read_primitive(Node shape)
{
    const char *type = node_text(shape, "Type");
    Visual visual = {.pose = pose_of(location_read(shape, "Location"), quat_identity()),
                     .color = plain_paint};
    if (text_same(type, "BOX")) {
        visual.type = VISUAL_BOX;
        visual.pose.rotation = node_rotation(shape, "Orientation");
        visual.lengths = vec_cap(node_positive_vector(shape, "Dimensions"), LARGEST_SHAPE);
    } else if (text_same(type, "SPHERE") || text_same(type, "CYLINDER")) {
        const double diameter = 2.0 * node_between(shape, "Radius", 1e-3, LARGEST_SHAPE);
        visual.type = VISUAL_SPHERE;
        visual.lengths = vec3(diameter, diameter, diameter);
        if (text_same(type, "CYLINDER")) {
            visual.type = VISUAL_CYLINDER;
            visual.pose.rotation = quat_z_along(node_direction(shape, "Axis"));
            visual.lengths.z = node_between(shape, "Length", 1e-3, LARGEST_SHAPE);
        }
    } else {
        node_fail(shape, "Type",
                  "is \"%s\", but must be BOX, SPHERE or CYLINDER, or for contact HULL or MESH",
                  type);
    }
    return visual;
}

static void add_mesh(Node node, const char *key, const char *path, Vec3 offset, Cloud *cloud)
{
    Error error;
    if (!reader_failed(node.reader) && cloud_add_mesh(cloud, path, offset, &error) != STRAND_OK) {
        node_fail(node, key, "%s", error.message);
    }
}

static void read_contact_shape(Node shape, Cloud *cloud)
{
    const char *type = node_text(shape, "Type");
    node_ignore(shape, "Material Index");
    if (text_same(type, "HULL") || text_same(type, "MESH")) {
        const Vec3 offset = text_same(type, "MESH") ? location_read(shape, "Location") : (Vec3){0};
        add_mesh(shape, "Filename", node_path(shape, "Filename"), offset, cloud);
    } else {
        const Visual primitive = read_primitive(shape);
        cloud_add_box(cloud, primitive.pose, primitive.lengths);
    }
}

static void read_contact(Node contact, ChassisSpec *chassis, Cloud *cloud)
{
    const Node shapes = node_get(contact, "Shapes");
    for (size_t i = 0; i < node_count(shapes); i++) {
        read_contact_shape(node_item(shapes, i), cloud);
        chassis->has_contact_shapes = true;
    }
    const Node material = node_item(node_get(contact, "Materials"), 0);
    chassis->friction = node_between(material, "Coefficient of Friction", 0.0, 10.0);
    node_note(contact, NULL, "its shapes collide as one coarse convex hull");
}

static void read_look(Node look, ChassisSpec *chassis, Cloud *cloud)
{
    const char *mesh = node_has(look, "Mesh") ? node_visual_path(look, "Mesh") : NULL;
    const bool plain = !mesh && node_has(look, "Primitives");
    const size_t count = plain ? node_count(node_get(look, "Primitives")) : mesh != NULL;
    Visual *visuals = reader_take(look.reader, count, sizeof *visuals);
    for (size_t i = 0; visuals && i < count; i++) {
        visuals[i] = plain ? read_primitive(node_item(node_get(look, "Primitives"), i))
                           : (Visual){.type = VISUAL_FILE, .pose = pose_identity(), .file = mesh};
        if (chassis->has_contact_shapes) {
            continue;
        }
        if (plain) {
            cloud_add_box(cloud, visuals[i].pose, visuals[i].lengths);
        } else {
            add_mesh(look, "Mesh", mesh, vec3(0, 0, 0), cloud);
        }
    }
    chassis->visuals = visuals;
    chassis->visual_count = visuals ? count : 0;
}

ChassisSpec chassis_read(Node file, Cloud *cloud)
{
    static const char *const templates[] = {"RigidChassis"};
    NODE_TEMPLATE(file, "Chassis", templates);
    ChassisSpec chassis = {.inertia = read_inertia(file), .friction = STEEL_FRICTION};
    const Node driver = node_get(file, "Driver Position");
    chassis.driver = location_read(driver, "Location");
    node_ignore(driver, "Orientation");
    if (node_has(file, "Contact")) {
        read_contact(node_get(file, "Contact"), &chassis, cloud);
    }
    if (node_has(file, "Visualization")) {
        read_look(node_get(file, "Visualization"), &chassis, cloud);
    }
    return chassis;
}

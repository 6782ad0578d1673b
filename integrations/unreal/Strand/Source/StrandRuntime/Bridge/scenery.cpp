#include "scenery.hpp"

#include <cstring>

namespace strand_bridge
{
namespace
{

constexpr size_t most_details = 8;     // Unreal's limit
constexpr float picture_height = 1080; // pixels, of which a stand-in may be off by one

void append_model(Mesh &mesh, const strand_model &model)
{
    const strand_mesh &from = model.mesh;
    const auto first = static_cast<uint32_t>(mesh.vertices.size());
    for (size_t i = 0; i < from.vertex_count; i++) {
        Vertex vertex =
            vertex_at(vector_of(from.positions + 3 * i), vector_of(from.normals + 3 * i), {});
        vertex.u = from.uvs[2 * i];
        vertex.v = 1 - from.uvs[2 * i + 1]; // Unreal's textures begin at the top.
        for (size_t part = 0; part < 4; part++) {
            const float own = part < 3 ? from.material.color[part] : from.material.roughness;
            vertex.color[part] = std::clamp(own * model.colors[4 * i + part], 0.0F, 1.0F);
        }
        mesh.vertices.push_back(vertex);
    }
    // Unreal's order is strand's.
    for (size_t i = 0; i < from.index_count; i++) {
        mesh.indices.push_back(first + from.indices[i]);
    }
}

Instance instance_of(const strand_instance &from)
{
    const float *turn = from.rotation;
    return {strand_pose_to(STRAND_UNREAL,
                           {vector_of(from.position), {turn[3], turn[0], turn[1], turn[2]}}),
            strand_scale_to(STRAND_UNREAL, vector_of(from.scale)),
            {from.tint[0], from.tint[1], from.tint[2], from.tint[3], from.glow}};
}

void append_placed(Mesh &mesh, const strand_model &model, const Instance &instance)
{
    const size_t first = mesh.vertices.size();
    append_model(mesh, model);
    const strand_vec3 scale = instance.scale;
    const strand_vec3 origin = instance.pose.position;
    for (size_t i = first; i < mesh.vertices.size(); i++) {
        Vertex &vertex = mesh.vertices[i];
        const strand_vec3 p = vertex.position;
        const strand_vec3 n = vertex.normal;
        const strand_vec3 arm =
            rotated(instance.pose.rotation, {p.x * scale.x, p.y * scale.y, p.z * scale.z});
        vertex.position = {origin.x + arm.x, origin.y + arm.y, origin.z + arm.z};
        vertex.normal =
            unit_of(rotated(instance.pose.rotation, {n.x / scale.x, n.y / scale.y, n.z / scale.z}));
        for (size_t part = 0; part < 3; part++) {
            vertex.color[part] *= instance.data[part];
        }
    }
}

bool same(const std::vector<strand_instance> &a, const std::vector<strand_instance> &b)
{
    return a.size() == b.size() &&
           (a.empty() || std::memcmp(a.data(), b.data(), a.size() * sizeof a[0]) == 0);
}

} // namespace

std::vector<Detail> details_of(const strand_show *show, int32_t model)
{
    std::vector<Detail> details;
    float size = 1;
    for (const strand_model *each = strand_show_model(show, model);
         each && details.size() < most_details; each = strand_show_model(show, each->coarser)) {
        if (!details.empty()) {
            size = std::min(0.9F * size, 2 * each->radius / (picture_height * each->deviation));
        }
        details.push_back({{}, size});
        append_model(details.back().mesh, *each);
    }
    return details;
}

size_t Scenery::layer_of(int32_t model, uint32_t flags)
{
    for (size_t i = 0; i < layers_.size(); i++) {
        if (layers_[i].model == model && layers_[i].flags == flags) {
            return i;
        }
    }
    layers_.push_back({model, flags, false, false, {}, {}});
    sources_.emplace_back();
    return layers_.size() - 1;
}

bool Scenery::update(strand_show *show, strand_error *error)
{
    strand_draw_list list;
    if (strand_show_gather(show, nullptr, 1, 1, &list, error) != STRAND_OK) {
        return false;
    }
    for (const strand_batch *batch = list.batches; batch != list.batches + list.batch_count;
         batch++) {
        const strand_instance *each = list.instances + batch->first;
        const strand_instance *const end = each + batch->count;
        while (each != end) {
            const uint32_t flags = each->flags;
            const strand_instance *const next = std::find_if(
                each, end, [flags](const strand_instance &other) { return other.flags != flags; });
            const size_t layer = layer_of(batch->model, flags);
            sources_[layer].now.insert(sources_[layer].now.end(), each, next);
            each = next;
        }
    }
    for (size_t i = 0; i < layers_.size(); i++) {
        Layer &layer = layers_[i];
        Source &source = sources_[i];
        const strand_model &model = *strand_show_model(show, layer.model);
        layer.deforms = (model.flags & STRAND_MODEL_DEFORMS) != 0;
        layer.changed = source.version != model.version || !same(source.before, source.now);
        if (layer.changed) {
            layer.instances.clear();
            layer.mesh.clear();
            for (const strand_instance &each : source.now) {
                if (layer.deforms) {
                    append_placed(layer.mesh, model, instance_of(each));
                } else {
                    layer.instances.push_back(instance_of(each));
                }
            }
        }
        source.version = model.version;
        source.before.swap(source.now);
        source.now.clear();
    }
    return true;
}

const std::vector<Layer> &Scenery::layers() const
{
    return layers_;
}

} // namespace strand_bridge

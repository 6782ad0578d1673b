// The show's models and instances, sorted into layers. Each layer is one component of the engine.
#pragma once

#include "geometry.hpp"

#include <strand/show.h>

namespace strand_bridge
{

// The instances of one model that have the same flags.
struct Layer {
    int32_t model;
    uint32_t flags; // strand_instance_flags
    bool deforms;   // Then it has `mesh`, in world coordinates, in place of `instances`.
    bool changed;   // in the last update
    // Their data is the tint, the opacity and the glow.
    std::vector<Instance> instances;
    Mesh mesh;
};

struct Detail {
    Mesh mesh;
    float screen_size; // It is drawn once the model fills less than this share of the picture.
};

// The finest first. The vertices carry the material's colour and roughness.
std::vector<Detail> details_of(const strand_show *show, int32_t model);

class Scenery
{
public:
    bool update(strand_show *show, strand_error *error);

    // A layer keeps its place. It is empty while nothing is seen of it.
    const std::vector<Layer> &layers() const;

private:
    // What a layer was made from, and what it is to be made from now.
    struct Source {
        std::vector<strand_instance> before, now;
        uint32_t version = 0;
    };

    size_t layer_of(int32_t model, uint32_t flags);

    std::vector<Layer> layers_;
    std::vector<Source> sources_;
};

} // namespace strand_bridge

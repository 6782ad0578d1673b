// The hand-over of sound to the engine's audio threads, which may go on reading after the level has
// ended, and may begin a new reader before they have let go of the old one.
#pragma once

#include <strand/sound.h>

#include <memory>

namespace strand_bridge
{

constexpr int32_t sample_rate = 48000;

// Owns a strand_sound. It goes with the last of its session and its voices.
struct SharedSound;

std::shared_ptr<SharedSound> share_sound(strand_sound *sound);

// Reads one source. Any thread may use it, at any time. The newest voice of a source plays, and
// earlier ones fall silent.
class Voice
{
public:
    Voice() = default; // silent
    Voice(std::shared_ptr<SharedSound> sound, int32_t source);

    // Mono. Takes no lock and allocates nothing.
    void read(float *samples, int32_t count) const;

private:
    std::shared_ptr<SharedSound> sound_;
    int32_t source_ = -1;
    uint32_t ticket_ = 0;
};

} // namespace strand_bridge

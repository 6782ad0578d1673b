#include "voice.hpp"

#include <algorithm>
#include <atomic>
#include <vector>

namespace strand_bridge
{

struct SharedSound {
    struct Stream {
        std::atomic<uint32_t> newest{0};
        std::atomic<bool> busy{false};
    };

    std::unique_ptr<strand_sound, void (*)(strand_sound *)> sound;
    std::vector<Stream> streams;
};

std::shared_ptr<SharedSound> share_sound(strand_sound *sound)
{
    int32_t count = 0;
    while (strand_sound_describe(sound, count)) {
        count++;
    }
    return std::make_shared<SharedSound>(
        SharedSound{{sound, strand_sound_destroy}, std::vector<SharedSound::Stream>(count)});
}

Voice::Voice(std::shared_ptr<SharedSound> sound, int32_t source)
{
    if (sound && source >= 0 && static_cast<size_t>(source) < sound->streams.size()) {
        ticket_ = ++sound->streams[source].newest;
        source_ = source;
        sound_ = std::move(sound);
    }
}

void Voice::read(float *samples, int32_t count) const
{
    SharedSound::Stream *stream = sound_ ? &sound_->streams[source_] : nullptr;
    if (!stream || stream->newest != ticket_ || stream->busy.exchange(true)) {
        std::fill_n(samples, count, 0.0F);
        return;
    }
    strand_sound_voice(sound_->sound.get(), source_, samples, count);
    stream->busy = false;
}

} // namespace strand_bridge

#pragma once

#include "CoreMinimal.h"
#include "Components/SynthComponent.h"
#include "StrandSynth.generated.h"

namespace strand_bridge
{
class Session;
class Voice;
} // namespace strand_bridge

/** Plays one source of the world's sound, dry, from its place. The world makes one for each source.
 * To give a source your own attenuation or effects, add one of the four below to its actor. */
UCLASS()
class STRANDRUNTIME_API UStrandSynth : public USynthComponent
{
    GENERATED_BODY()

public:
    UStrandSynth(const FObjectInitializer &ObjectInitializer);

    void Connect(const strand_bridge::Session &Session, int32 Number);
    void Follow(const strand_bridge::Session &Session);

protected:
    virtual bool Init(int32 &SampleRate) override;
    virtual ISoundGeneratorPtr
    CreateSoundGenerator(const FSoundGeneratorInitParams &InParams) override;

private:
    // Set once, before the sound starts.
    TSharedPtr<const strand_bridge::Voice> StrandVoice;
    int32 SourceNumber = -1;
};

/** A vehicle's exhaust, intake and gears. */
UCLASS(ClassGroup = Strand, meta = (BlueprintSpawnableComponent))
class STRANDRUNTIME_API UStrandEngineSynth : public UStrandSynth
{
    GENERATED_BODY()
};

/** A vehicle's tyres, knocks, landings and splashes. */
UCLASS(ClassGroup = Strand, meta = (BlueprintSpawnableComponent))
class STRANDRUNTIME_API UStrandGroundSynth : public UStrandSynth
{
    GENERATED_BODY()
};

/** A drone's rotors. */
UCLASS(ClassGroup = Strand, meta = (BlueprintSpawnableComponent))
class STRANDRUNTIME_API UStrandDroneSynth : public UStrandSynth
{
    GENERATED_BODY()
};

/** A boat's outboard, and the water along its hull. */
UCLASS(ClassGroup = Strand, meta = (BlueprintSpawnableComponent))
class STRANDRUNTIME_API UStrandOutboardSynth : public UStrandSynth
{
    GENERATED_BODY()
};

#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "StrandWorld.generated.h"

class ADirectionalLight;
class AStrandThing;
class UMaterialInterface;
class UStrandPicture;
class UStrandSynth;
struct FMinimalViewInfo;

namespace strand_bridge
{
class Session;
}

UENUM(BlueprintType)
enum class EStrandGround : uint8 { Hard, Dune, Beach, Firm, Island };

UENUM(BlueprintType)
enum class EStrandQuality : uint8 { Low, Medium, High };

UENUM(BlueprintType)
enum class EStrandView : uint8 {
    Directed,
    Chase,
    Driver,
    Drone,
    Canopy,
    Orbit,
    Mirror,
    Side,
    Fixed,
    Boat,
    Pilot,
    Escort,
    Underwater
};

USTRUCT(BlueprintType)
struct FStrandEvent {
    GENERATED_BODY()

    UPROPERTY(BlueprintReadOnly, Category = "Strand")
    double Time = 0;

    /** Such as "landing" or "scene_start". */
    UPROPERTY(BlueprintReadOnly, Category = "Strand")
    FString Type;

    /** To whom it happened. */
    UPROPERTY(BlueprintReadOnly, Category = "Strand")
    FString Name;

    UPROPERTY(BlueprintReadOnly, Category = "Strand")
    FString Cause;

    UPROPERTY(BlueprintReadOnly, Category = "Strand")
    double Value = 0;

    UPROPERTY(BlueprintReadOnly, Category = "Strand")
    bool bFallback = false;
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE(FStrandStarted);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FStrandHappened, const FStrandEvent &, Event);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FStrandFailed, const FString &, Message);

/** One for each level: the only place where the physics steps. It draws all that the world holds.
 */
UCLASS()
class STRANDRUNTIME_API AStrandWorld : public AActor
{
    GENERATED_BODY()

public:
    AStrandWorld();

    /** A Lua file from the project's folder, or "island", "slalom", "parasail" or "drone". If it is
     * empty, the world is made of the properties below and the strand actors in the level. */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Strand")
    FString Scenario;

    /** Each is KEY=VALUE, such as "ground.grid=0.1". */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Strand")
    TArray<FString> Overrides;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Strand")
    bool bPaused = false;

    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Strand|Without a scenario")
    EStrandGround Ground = EStrandGround::Dune;

    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Strand|Without a scenario")
    bool bSea = false;

    /** cm */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Strand|Without a scenario")
    double SeaLevel = 0;

    /** cm from crest to trough */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Strand|Without a scenario")
    double Swell = 30;

    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Strand|Without a scenario")
    double TimeOfDay = 15;

    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Strand|Picture")
    EStrandQuality Quality = EStrandQuality::Medium;

    /** Turn it off if the level has the ground as a landscape, which shows no ruts. */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Strand|Picture")
    bool bDrawGround = true;

    /** Solid, Sheet, Glass, Ground, Sea, Foam and Spray. One that is missing is looked for in
     * /Game/Strand. */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Strand|Picture")
    TMap<FName, TObjectPtr<UMaterialInterface>> Materials;

    /** Movable lights that follow the time of day. */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Strand|Picture")
    TObjectPtr<ADirectionalLight> Sun;

    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Strand|Picture")
    TObjectPtr<ADirectionalLight> Moon;

    /** In the first frame, before the first step. */
    UPROPERTY(BlueprintAssignable, Category = "Strand")
    FStrandStarted OnStarted;

    UPROPERTY(BlueprintAssignable, Category = "Strand")
    FStrandHappened OnEvent;

    /** The world could not be made, or has stopped. */
    UPROPERTY(BlueprintAssignable, Category = "Strand")
    FStrandFailed OnFailed;

    /** Why the last function that returned false did so. */
    UPROPERTY(BlueprintReadOnly, Transient, Category = "Strand")
    FString LastError;

    /** Channels are in SI units and strand's frame: Y and steering are positive to the left. */
    UFUNCTION(BlueprintCallable, Category = "Strand")
    bool GetChannel(const FString &Channel, double &Value);

    UFUNCTION(BlueprintCallable, Category = "Strand")
    bool SetChannel(const FString &Channel, double Value);

    /** Such as "D" for "car.selector". */
    UFUNCTION(BlueprintCallable, Category = "Strand")
    bool SetChannelLabel(const FString &Channel, const FString &Label);

    /** Of a body, such as "car.wheel0", or a figure. */
    UFUNCTION(BlueprintCallable, Category = "Strand")
    bool GetBodyTransform(const FString &Body, FTransform &Found);

    UFUNCTION(BlueprintCallable, Category = "Strand")
    bool ChooseView(EStrandView View);

    UFUNCTION(BlueprintCallable, Category = "Strand")
    bool ResetWorld();

    /** The file is in the project's Saved folder, unless its path is absolute. */
    UFUNCTION(BlueprintCallable, Category = "Strand")
    bool SaveWorld(const FString &File);

    UFUNCTION(BlueprintCallable, Category = "Strand")
    bool LoadWorld(const FString &File);

    /** Runs `Act` on the session, and keeps and logs the reason if it fails. */
    bool Attempt(TFunctionRef<bool(strand_bridge::Session &)> Act);

    /** Null while no world runs. */
    strand_bridge::Session *GetSession() const;
    UStrandPicture *GetPicture() const;

    virtual void Tick(float DeltaSeconds) override;
    virtual void CalcCamera(float DeltaTime, FMinimalViewInfo &OutResult) override;

protected:
    virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;

private:
    bool StartWorld();
    void CastThings();
    void CastSounds();

    UPROPERTY(Transient)
    TObjectPtr<UStrandPicture> Picture;

    UPROPERTY(Transient)
    TArray<TObjectPtr<AStrandThing>> Things;

    UPROPERTY(Transient)
    TArray<TObjectPtr<UStrandSynth>> Synths;

    TSharedPtr<strand_bridge::Session> Session;
    bool bTried = false;
};

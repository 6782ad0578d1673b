#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Pawn.h"
#include "StrandThings.generated.h"

class AStrandWorld;
class UInputAction;
class UInputMappingContext;

namespace strand_bridge
{
class Driver;
class Session;
struct Setup;
} // namespace strand_bridge

UENUM(BlueprintType)
enum class EStrandMission : uint8 {
    Hold,
    GoTo,
    Orbit,
    Follow,
    Frame,
    LowPass,
    Backflip,
    Return,
    Land
};

UENUM(BlueprintType)
enum class EStrandFigureKind : uint8 { Person, Ball, Fish };

/** Moves with the body or figure of its name, so that a level can attach things to it. A player who
 * possesses it sees through the world's cameras. */
UCLASS()
class STRANDRUNTIME_API AStrandThing : public APawn
{
    GENERATED_BODY()

public:
    AStrandThing();

    /** What its channels begin with. */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Strand")
    FString ThingName;

    UPROPERTY(BlueprintReadOnly, Transient, Category = "Strand")
    TObjectPtr<AStrandWorld> Simulation;

    /** Adds it to a world that has no scenario. */
    virtual void Declare(strand_bridge::Setup &Setup) const
    {
    }

    /** In each frame, before the world advances. */
    virtual void Control(strand_bridge::Session &Session, double Elapsed)
    {
    }

    virtual void CalcCamera(float DeltaTime, FMinimalViewInfo &OutResult) override;
};

/** A vehicle, or the boat of that name, driven through Enhanced Input. */
UCLASS()
class STRANDRUNTIME_API AStrandVehicle : public AStrandThing
{
    GENERATED_BODY()

public:
    AStrandVehicle();

    /** One of `strand vehicles`, or "boat" for a boat without a parasail. */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Strand")
    FString Preset = TEXT("hmmwv");

    virtual void Declare(strand_bridge::Setup &Setup) const override;
    virtual void Control(strand_bridge::Session &Session, double Elapsed) override;
    virtual void UnPossessed() override;

protected:
    virtual void SetupPlayerInputComponent(UInputComponent *PlayerInputComponent) override;

private:
    UPROPERTY(Transient)
    TObjectPtr<UInputMappingContext> Mapping;

    UPROPERTY(Transient)
    TArray<TObjectPtr<UInputAction>> Actions;

    TSharedPtr<strand_bridge::Driver> Driver;
};

/** The canopy. In a world without a scenario, its place in the level is where its boat starts. */
UCLASS()
class STRANDRUNTIME_API AStrandParasail : public AStrandThing
{
    GENERATED_BODY()

public:
    AStrandParasail();

    virtual void Declare(strand_bridge::Setup &Setup) const override;
};

UCLASS()
class STRANDRUNTIME_API AStrandDrone : public AStrandThing
{
    GENERATED_BODY()

public:
    AStrandDrone();

    /** `Place` counts from the body `Target`, if one is named. */
    UFUNCTION(BlueprintCallable, Category = "Strand")
    bool Fly(EStrandMission Mission, FVector Place, const FString &Target);

    virtual void Declare(strand_bridge::Setup &Setup) const override;
};

/** A person, a ball or a fish. */
UCLASS()
class STRANDRUNTIME_API AStrandFigure : public AStrandThing
{
    GENERATED_BODY()

public:
    AStrandFigure();

    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Strand")
    EStrandFigureKind Kind = EStrandFigureKind::Person;

    /** The speed is in cm/s. */
    UFUNCTION(BlueprintCallable, Category = "Strand")
    bool SendTo(FVector Place, double Speed = 300.0);

    virtual void Declare(strand_bridge::Setup &Setup) const override;
};

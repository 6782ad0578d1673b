#include "StrandThings.h"

#include "StrandShell.h"
#include "StrandWorld.h"
#include "driver.hpp"

#include "Components/SceneComponent.h"
#include "Engine/LocalPlayer.h"
#include "EnhancedInputComponent.h"
#include "EnhancedInputSubsystems.h"
#include "GameFramework/PlayerController.h"
#include "InputAction.h"
#include "InputMappingContext.h"
#include "InputModifiers.h"

static_assert(static_cast<int>(EStrandMission::Land) == STRAND_MISSION_LAND);

static strand_bridge::Thing Describe(const AStrandThing &Thing, strand_bridge::Kind Kind,
                                     const std::string &Variant = "")
{
    return {Kind, ToUtf8(Thing.ThingName), Variant, FromVector(Thing.GetActorLocation()),
            Thing.GetActorRotation().Yaw};
}

static UEnhancedInputLocalPlayerSubsystem *InputOf(const APawn &Pawn)
{
    const APlayerController *Player = Cast<APlayerController>(Pawn.GetController());
    return Player ? ULocalPlayer::GetSubsystem<UEnhancedInputLocalPlayerSubsystem>(
                        Player->GetLocalPlayer())
                  : nullptr;
}

AStrandThing::AStrandThing()
{
    AutoPossessAI = EAutoPossessAI::Disabled;
    RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));
}

void AStrandThing::CalcCamera(float DeltaTime, FMinimalViewInfo &OutResult)
{
    if (IsValid(Simulation)) {
        Simulation->CalcCamera(DeltaTime, OutResult);
    } else {
        Super::CalcCamera(DeltaTime, OutResult);
    }
}

AStrandVehicle::AStrandVehicle()
{
    ThingName = TEXT("car");
}

void AStrandVehicle::Declare(strand_bridge::Setup &Setup) const
{
    const bool bBoat = Preset == TEXT("boat");
    Setup.things.push_back(Describe(
        *this, bBoat ? strand_bridge::Kind::boat : strand_bridge::Kind::vehicle, ToUtf8(Preset)));
}

// The actions are made here, so that the plugin needs no assets.
void AStrandVehicle::SetupPlayerInputComponent(UInputComponent *PlayerInputComponent)
{
    Super::SetupPlayerInputComponent(PlayerInputComponent);
    UEnhancedInputComponent *Enhanced = Cast<UEnhancedInputComponent>(PlayerInputComponent);
    UEnhancedInputLocalPlayerSubsystem *Subsystem = InputOf(*this);
    if (!Enhanced || !Subsystem) {
        UE_LOG(
            LogStrand, Error,
            TEXT("%s cannot be driven: make Enhanced Input's the project's default input classes"),
            *ThingName);
        return;
    }
    if (!Mapping) {
        Mapping = NewObject<UInputMappingContext>(this);
        for (int32 Number = 0; Number < strand_bridge::action_count; ++Number) {
            UInputAction *Action = NewObject<UInputAction>(this);
            Action->ValueType = EInputActionValueType::Axis1D;
            Actions.Add(Action);
        }
        for (const strand_bridge::Binding &Each : strand_bridge::default_bindings()) {
            FEnhancedActionKeyMapping &Mapped =
                Mapping->MapKey(Actions[Each.action], FKey(FName(Each.key)));
            if (Each.negated) {
                Mapped.Modifiers.Add(NewObject<UInputModifierNegate>(Mapping.Get()));
            }
        }
    }
    for (const UInputAction *Action : Actions) {
        Enhanced->BindActionValue(Action);
    }
    Subsystem->AddMappingContext(Mapping, 0);
    Driver = MakeShared<strand_bridge::Driver>();
}

// Its keys would otherwise be kept from the next pawn.
void AStrandVehicle::UnPossessed()
{
    UEnhancedInputLocalPlayerSubsystem *Subsystem = InputOf(*this);
    if (Subsystem && Mapping) {
        Subsystem->RemoveMappingContext(Mapping);
    }
    Driver.Reset();
    Super::UnPossessed();
}

void AStrandVehicle::Control(strand_bridge::Session &Session, double Elapsed)
{
    const UEnhancedInputComponent *Enhanced = Cast<UEnhancedInputComponent>(InputComponent);
    if (Driver && Enhanced) {
        strand_bridge::Demand Demand = {};
        for (int32 Number = 0; Number < Actions.Num(); ++Number) {
            Demand[Number] = Enhanced->GetBoundActionValue(Actions[Number]).Get<float>();
        }
        Driver->drive(Session, ToUtf8(ThingName), Demand, Elapsed);
    }
}

AStrandParasail::AStrandParasail()
{
    ThingName = TEXT("canopy");
}

void AStrandParasail::Declare(strand_bridge::Setup &Setup) const
{
    Setup.things.push_back(Describe(*this, strand_bridge::Kind::parasail));
}

AStrandDrone::AStrandDrone()
{
    ThingName = TEXT("drone");
}

void AStrandDrone::Declare(strand_bridge::Setup &Setup) const
{
    Setup.things.push_back(Describe(*this, strand_bridge::Kind::drone));
}

bool AStrandDrone::Fly(EStrandMission Mission, FVector Place, const FString &Target)
{
    return IsValid(Simulation) && Simulation->Attempt([&](strand_bridge::Session &Own) {
        return Own.fly(ToUtf8(ThingName), static_cast<int32>(Mission), FromVector(Place),
                       ToUtf8(Target));
    });
}

AStrandFigure::AStrandFigure()
{
    ThingName = TEXT("figure");
}

void AStrandFigure::Declare(strand_bridge::Setup &Setup) const
{
    const char *const Kinds[] = {"person", "ball", "fish"};
    Setup.things.push_back(
        Describe(*this, strand_bridge::Kind::figure, Kinds[static_cast<int>(Kind)]));
}

bool AStrandFigure::SendTo(FVector Place, double Speed)
{
    return IsValid(Simulation) && Simulation->Attempt([&](strand_bridge::Session &Own) {
        return Own.send(ToUtf8(ThingName), FromVector(Place), Speed);
    });
}

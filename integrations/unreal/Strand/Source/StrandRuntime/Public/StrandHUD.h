#pragma once

#include "CoreMinimal.h"
#include "GameFramework/GameModeBase.h"
#include "GameFramework/HUD.h"
#include "StrandHUD.generated.h"

/** The instruments and insets of the level's AStrandWorld. */
UCLASS()
class STRANDRUNTIME_API AStrandHUD : public AHUD
{
    GENERATED_BODY()

public:
    virtual void DrawHUD() override;
};

/** Has that HUD, and no pawn of its own, so that the world can give the player its first vehicle.
 */
UCLASS()
class STRANDRUNTIME_API AStrandGameMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    AStrandGameMode();
};

#pragma once

#include "CoreMinimal.h"
#include "UObject/Object.h"
#include "effects.hpp"
#include "scenery.hpp"
#include "session.hpp"
#include "terrain.hpp"
#include "StrandPicture.generated.h"

class AStrandWorld;
class UInstancedStaticMeshComponent;
class UMaterialInterface;
class UPointLightComponent;
class UPrimitiveComponent;
class UProceduralMeshComponent;
class USceneCaptureComponent2D;
class USpotLightComponent;
class UTexture;

/** The components that draw a world. They belong to its actor, which is this object's outer. */
UCLASS()
class UStrandPicture : public UObject
{
    GENERATED_BODY()

public:
    void Update(const AStrandWorld &Simulation, const strand_bridge::Session &Session);

    /** A view's picture. It is drawn in each frame after one in which it was asked for. */
    UTexture *Inset(int32 View, int32 Width, int32 Height);

private:
    template <typename T> T *Make();
    UMaterialInterface *MaterialNamed(const TCHAR *Kind) const;
    UProceduralMeshComponent *MakeSurface(UMaterialInterface *Material, bool bShadow);
    UInstancedStaticMeshComponent *MakeInstanced(const std::vector<strand_bridge::Detail> &Details,
                                                 UMaterialInterface *Material, bool bShadow);
    UPrimitiveComponent *MakeLayer(const strand_show *Show, const strand_bridge::Layer &Layer);
    void UpdateModels(strand_show *Show);
    void UpdateLamps(const strand_show *Show);
    void UpdateInsets(const strand_bridge::Session &Session);
    void Hide(uint32 Hides, TArray<TWeakObjectPtr<UPrimitiveComponent>> &Hidden) const;

    UPROPERTY()
    TArray<TObjectPtr<UPrimitiveComponent>> Models;

    UPROPERTY()
    TArray<TObjectPtr<UProceduralMeshComponent>> Patches;

    UPROPERTY()
    TObjectPtr<UProceduralMeshComponent> Sea;

    UPROPERTY()
    TObjectPtr<UProceduralMeshComponent> Wakes;

    UPROPERTY()
    TObjectPtr<UInstancedStaticMeshComponent> Spray;

    // Each lamp has one of both, of which one is lit.
    UPROPERTY()
    TArray<TObjectPtr<USpotLightComponent>> Spots;

    UPROPERTY()
    TArray<TObjectPtr<UPointLightComponent>> Bulbs;

    UPROPERTY()
    TMap<int32, TObjectPtr<USceneCaptureComponent2D>> Captures;

    TSet<int32> WantedViews;
    strand_bridge::Scenery Scenery;
    strand_bridge::Terrain Terrain;
    strand_bridge::Mesh SeaMesh;
    strand_bridge::Mesh WakeMesh;
    std::vector<strand_bridge::Instance> Particles;
    std::vector<strand_bridge::Lamp> Lamps;
};

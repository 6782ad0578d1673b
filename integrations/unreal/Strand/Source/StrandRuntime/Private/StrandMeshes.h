// Uploads what the bridge has built.
#pragma once

#include "CoreMinimal.h"
#include "scenery.hpp"

class UInstancedStaticMeshComponent;
class UMaterialInterface;
class UProceduralMeshComponent;
class UStaticMesh;

UStaticMesh *MakeStaticMesh(UObject *Outer, const std::vector<strand_bridge::Detail> &Details,
                            UMaterialInterface *Material);

// An empty mesh hides the component. The same number of vertices means the same triangles.
void ShowMesh(UProceduralMeshComponent &Component, const strand_bridge::Mesh &Mesh);

void ShowInstances(UInstancedStaticMeshComponent &Component,
                   const std::vector<strand_bridge::Instance> &Instances);

using System.IO;
using UnrealBuildTool;

public class Strand : ModuleRules
{
    public Strand(ReadOnlyTargetRules Target) : base(Target)
    {
        PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
        // Each file is compiled alone, as the bridge's are where they are tested.
        bUseUnity = false;

        PrivateIncludePaths.Add(Path.Combine(ModuleDirectory, "Bridge"));
        PublicDependencyModuleNames.AddRange(new string[] {
            "Core", "CoreUObject", "Engine", "AudioMixer", "StrandLibrary"
        });
        PrivateDependencyModuleNames.AddRange(new string[] {
            "AudioExtensions", "EnhancedInput", "InputCore", "MeshDescription",
            "ProceduralMeshComponent", "Projects", "RenderCore", "StaticMeshDescription"
        });
    }
}

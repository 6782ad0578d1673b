using System.IO;
using UnrealBuildTool;

// Unreal defines <MODULE>_API for each module, and STRAND_API belongs to the library's headers.
public class StrandRuntime : ModuleRules
{
    public StrandRuntime(ReadOnlyTargetRules Target) : base(Target)
    {
        PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
        // Each file is compiled alone, as the bridge's are where they are tested.
        bUseUnity = false;

        PrivateIncludePaths.Add(Path.Combine(ModuleDirectory, "Bridge"));
        PublicDependencyModuleNames.AddRange(new string[] {
            "Core", "CoreUObject", "Engine", "AudioExtensions", "AudioMixer", "StrandLibrary"
        });
        PrivateDependencyModuleNames.AddRange(new string[] {
            "EnhancedInput", "InputCore", "MeshDescription", "ProceduralMeshComponent",
            "Projects", "RenderCore", "StaticMeshDescription"
        });
    }
}

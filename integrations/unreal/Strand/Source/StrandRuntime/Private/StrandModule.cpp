#include "StrandShell.h"

#include "HAL/PlatformProcess.h"
#include "Interfaces/IPluginManager.h"
#include "Misc/Paths.h"
#include "Modules/ModuleManager.h"

DEFINE_LOG_CATEGORY(LogStrand);

// Linux links the library directly. It is never unloaded: an audio thread may be its last user.
static bool GStrandLoaded = !PLATFORM_WINDOWS;

bool IsStrandLoaded()
{
    return GStrandLoaded;
}

class FStrandModule : public IModuleInterface
{
public:
    virtual void StartupModule() override
    {
#if PLATFORM_WINDOWS
        const FString Folder = FPaths::ConvertRelativePathToFull(
            IPluginManager::Get().FindPlugin(TEXT("Strand"))->GetBaseDir() /
            TEXT("ThirdParty/Win64/bin"));
        FPlatformProcess::PushDllDirectory(*Folder);
        GStrandLoaded = FPlatformProcess::GetDllHandle(*(Folder / TEXT("strand.dll"))) != nullptr;
        FPlatformProcess::PopDllDirectory(*Folder);
        UE_CLOG(!GStrandLoaded, LogStrand, Error,
                TEXT("%s: strand.dll, or a library that it needs, cannot be loaded"), *Folder);
#endif
    }
};

IMPLEMENT_MODULE(FStrandModule, StrandRuntime)

using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Halfstep.Interop;

/// <summary>Runs the user's code for the library.</summary>
static unsafe class Callback
{
    /// <summary>A callback's user data. Free, as its destructor, lets it go.</summary>
    public static void* Keep(object target) => (void*)GCHandle.ToIntPtr(GCHandle.Alloc(target));

    public static T Target<T>(void* user) => (T)GCHandle.FromIntPtr((nint)user).Target!;

    public static delegate* unmanaged<void*, void> Free => &FreeUser;

    [UnmanagedCallersOnly]
    static void FreeUser(void* user) => GCHandle.FromIntPtr((nint)user).Free();

    /// <summary>
    /// Runs the body under the library's modes, in a scope of its own. An exception must not cross
    /// C frames: it becomes an error, and the call that meets that throws the exception again.
    /// </summary>
    public static void Run(hst_ctx* context, Action body)
    {
        try
        {
            using var region = new Region();
            using var scope = new DisposeScope();
            body();
        }
        catch (Exception error)
        {
            ThreadContext.Current.Thrown = ExceptionDispatchInfo.Capture(error);
            hst_error_set(context, Status.Callback, null);
        }
    }
}

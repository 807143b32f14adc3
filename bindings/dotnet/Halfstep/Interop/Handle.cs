using System.Runtime.InteropServices;

namespace Halfstep.Interop;

/// <summary>One reference to a C handle. Any thread may release it, the finalizer's too.</summary>
sealed unsafe class Handle : SafeHandle
{
    public Handle(void* borrowed) : base(0, ownsHandle: true) =>
        SetHandle((nint)hst_retain(borrowed));

    public override bool IsInvalid => handle == 0;

    protected override bool ReleaseHandle()
    {
        hst_release((void*)handle);
        return true;
    }
}

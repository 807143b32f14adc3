using System.Runtime.InteropServices;
using NameOf = System.Runtime.CompilerServices.CallerArgumentExpressionAttribute;

namespace Halfstep.Interop;

/// <summary>
/// One use of the thread's context, under the task's modes. Until it ends it keeps the arguments
/// alive, whatever another thread disposes. Its C scope owns each result until that is wrapped, so
/// an exception leaks nothing. As a ref struct it cannot span an await.
/// </summary>
readonly unsafe ref partial struct NativeCall
{
    readonly ThreadContext context;
    readonly ulong scope;
    readonly int firstBorrowed;
    readonly int firstBuffer;

    public NativeCall()
    {
        context = ThreadContext.Current;
        firstBorrowed = context.Borrowed.Count;
        firstBuffer = context.Buffers.Count;
        scope = hst_scope_begin(this);
        if (context.Threads != ThreadContext.WantedThreads)
        {
            hst_set_threads(this, context.Threads = ThreadContext.WantedThreads);
        }
        // Even the defaults are applied: a callback that waits may run another task on its thread.
        hst_modes_apply(this, (hst_modes*)Borrow(Region.Modes ?? ThreadContext.DefaultModes));
    }

    public static implicit operator hst_ctx*(NativeCall c) => c.context.Pointer;

    public void Dispose()
    {
        hst_scope_end(this, scope);
        hst_error_clear(this);
        context.Thrown = null;
        while (context.Borrowed.Count > firstBorrowed)
        {
            Pop(context.Borrowed).Handle.DangerousRelease();
        }
        while (context.Buffers.Count > firstBuffer)
        {
            NativeMemory.Free((void*)Pop(context.Buffers));
        }
        while (context.Warnings.TryDequeue(out string? warning))
        {
            Runtime.Warn(warning);
        }
    }

    static T Pop<T>(List<T> stack)
    {
        T top = stack[^1];
        stack.RemoveAt(stack.Count - 1);
        return top;
    }

    // Results. An error stays on the context, so one check serves a run of calls.

    public void Check()
    {
        if (context.TakeError() is { } error)
        {
            context.Thrown?.Throw();
            throw error;
        }
    }

    public T Check<T>(T result)
    {
        Check();
        return result;
    }

    public string Read(byte* text) => Check(Text.Read(text));

    public Handle Retain(void* handle)
    {
        Check();
        return new Handle(handle);
    }

    public Tensor Tensor(hst_tensor* tensor) => new(Retain(tensor));

    // Arguments

    public void* Borrow(Handle handle, object? owner = null)
    {
        bool added = false;
        handle.DangerousAddRef(ref added);
        context.Borrowed.Add((handle, owner));
        return (void*)handle.DangerousGetHandle();
    }

    public void* Borrow(NativeObject value, [NameOf(nameof(value))] string? name = null)
    {
        ArgumentNullException.ThrowIfNull(value, name);
        return value.IsDisposed
            ? throw new ObjectDisposedException(
                value.GetType().Name,
                $"{(name == "this" ? "It" : name)} was disposed, by itself or with its scope or " +
                "module. DisposeScope.Escape keeps an object past its scope.")
            : Borrow(value.Handle, value);
    }

    public hst_tensor* Use(Tensor value, [NameOf(nameof(value))] string? name = null) =>
        (hst_tensor*)Borrow(value, name);

    public hst_module* Use(Module value, [NameOf(nameof(value))] string? name = null) =>
        (hst_module*)Borrow(value, name);

    public hst_optim* Use(Optimizer value, [NameOf(nameof(value))] string? name = null) =>
        (hst_optim*)Borrow(value, name);

    public hst_scaler* Use(GradScaler value, [NameOf(nameof(value))] string? name = null) =>
        (hst_scaler*)Borrow(value, name);

    public hst_checkpoint* Use(Checkpoint value, [NameOf(nameof(value))] string? name = null) =>
        (hst_checkpoint*)Borrow(value, name);

    public hst_checkpoint_file* Use(
        CheckpointFile value, [NameOf(nameof(value))] string? name = null) =>
        (hst_checkpoint_file*)Borrow(value, name);

    public hst_stream* Use(DeviceStream value, [NameOf(nameof(value))] string? name = null) =>
        (hst_stream*)Borrow(value, name);

    public hst_generator* Use(Generator value, [NameOf(nameof(value))] string? name = null)
    {
        ArgumentNullException.ThrowIfNull(value, name);
        return (hst_generator*)Borrow(value.Handle);
    }

    public hst_policy* Use(Policy? value) =>
        value is null ? null : (hst_policy*)Borrow(value.Handle);

    public byte* Use(string value, [NameOf(nameof(value))] string? name = null)
    {
        byte[] bytes = Text.Encode(value, name);
        return bytes.AsSpan().Contains((byte)0)
            ? throw new ArgumentException("The text has a NUL, where C would cut it.", name)
            : Copy<byte>(bytes);
    }

    public byte* UseOptional(string? value, [NameOf(nameof(value))] string? name = null) =>
        value is null ? null : Use(value, name);

    /// <summary>A copy that lasts as long as the call, with a zero item after it.</summary>
    public T* Copy<T>(scoped ReadOnlySpan<T> items) where T : unmanaged
    {
        var copy = (T*)NativeMemory.AllocZeroed((nuint)items.Length + 1, (nuint)sizeof(T));
        context.Buffers.Add((nint)copy);
        items.CopyTo(new Span<T>(copy, items.Length));
        return copy;
    }

    public void** BorrowAll(
        IEnumerable<NativeObject> values,
        out long count,
        [NameOf(nameof(values))] string? name = null)
    {
        ArgumentNullException.ThrowIfNull(values, name);
        List<nint> pointers = [];
        foreach (NativeObject value in values)
        {
            pointers.Add((nint)Borrow(value, name));
        }
        count = pointers.Count;
        return (void**)Copy<nint>(CollectionsMarshal.AsSpan(pointers));
    }
}

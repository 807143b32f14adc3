using System.Runtime.InteropServices;
using Block = System.Func<Halfstep.Tensor[], Halfstep.Tensor[]>;
using Hook = System.Func<Halfstep.Tensor, Halfstep.Tensor?>;

namespace Halfstep;

/// <summary>Gradients, beyond <see cref="Tensor.Backward"/>.</summary>
public static unsafe class Autograd
{
    /// <summary>Whether the task's ops are being recorded.</summary>
    public static bool IsGradEnabled
    {
        get
        {
            using var c = new NativeCall();
            return c.Check(hst_grad_enabled(c));
        }
    }

    /// <summary>Opens a region in which ops are not recorded.</summary>
    public static IDisposable NoGrad() => Begin(enabled: false);

    /// <summary>Opens a region in which they are.</summary>
    public static IDisposable EnableGrad() => Begin(enabled: true);

    /// <summary>
    /// The gradient of <paramref name="root"/> with respect to each input, or null where it does
    /// not depend on one. No leaf is written.
    /// </summary>
    public static Tensor?[] Gradients(
        Tensor root,
        IEnumerable<Tensor> inputs,
        Tensor? gradient = null,
        bool keepGraph = false,
        bool createGraph = false)
    {
        using var c = new NativeCall();
        hst_backward_options options = Options(c, gradient, keepGraph, createGraph);
        options.inputs = (hst_tensor**)c.BorrowAll(inputs, out options.inputs_count);
        return c.OptionalTensors(hst_gradients(c, c.Use(root), &options));
    }

    /// <summary>
    /// Shows each gradient of a tensor to a function, which returns another or null. The hook
    /// lasts as long as the tensor's place in the graph, or until the result is disposed.
    /// </summary>
    public static IDisposable AddHook(Tensor tensor, Hook hook)
    {
        ArgumentNullException.ThrowIfNull(hook);
        using var c = new NativeCall();
        return new HookRemover(c.Retain(
            hst_hook_add(c, c.Use(tensor), &RunHook, Callback.Keep(hook), Callback.Free)));
    }

    /// <summary>
    /// Runs a function with a derivative of your own. <paramref name="forward"/> takes the inputs
    /// and a list to save tensors in. <paramref name="backward"/> takes the gradients of the
    /// outputs and the saved tensors, and returns a gradient or null for each input.
    /// </summary>
    public static Tensor[] Function(
        string name,
        Func<Tensor[], IList<Tensor>, Tensor[]> forward,
        Func<Tensor?[], Tensor[], Tensor?[]> backward,
        params IEnumerable<Tensor> inputs)
    {
        ArgumentNullException.ThrowIfNull(forward);
        ArgumentNullException.ThrowIfNull(backward);
        using var c = new NativeCall();
        return c.Tensors(hst_function_call(
            c, c.Use(name), &RunForward, &RunBackward, c.Append(hst_list_new(c), inputs),
            Callback.Keep(new Directions(forward, backward)), Callback.Free));
    }

    /// <summary>
    /// Activation checkpointing: runs a block, keeps only its inputs, and runs it again in
    /// backward. What the block captures must not be disposed before then.
    /// </summary>
    public static Tensor[] Recompute(Block block, params IEnumerable<Tensor> inputs)
    {
        ArgumentNullException.ThrowIfNull(block);
        using var c = new NativeCall();
        return c.Tensors(hst_recompute(
            c, &RunBlock, c.Append(hst_list_new(c), inputs), Callback.Keep(block), Callback.Free));
    }

    internal static hst_backward_options Options(
        NativeCall c, Tensor? gradient, bool keepGraph, bool createGraph)
    {
        hst_backward_options options;
        hst_backward_options_init(&options, (nuint)sizeof(hst_backward_options));
        options.gradient = gradient is null ? null : c.Use(gradient);
        options.keep_graph = keepGraph ? 1 : 0;
        options.create_graph = createGraph ? 1 : 0;
        return options;
    }

    static Region Begin(bool enabled)
    {
        using var c = new NativeCall();
        c.Check(hst_grad_mode_begin(c, enabled));
        return new Region();
    }

    [UnmanagedCallersOnly]
    static void RunHook(hst_ctx* context, hst_tensor* gradient, hst_list* outputs, void* user) =>
        Callback.Run(context, () =>
        {
            using var c = new NativeCall();
            Tensor? replacement = Callback.Target<Hook>(user)(c.Tensor(gradient));
            c.Append(outputs, replacement is null ? [] : [replacement], "the hook's result");
        });

    [UnmanagedCallersOnly]
    static void RunForward(
        hst_ctx* context, hst_list* inputs, hst_list* saved, hst_list* outputs, void* user) =>
        Callback.Run(context, () =>
        {
            using var c = new NativeCall();
            List<Tensor> kept = [];
            var forward = Callback.Target<Directions>(user).Forward;
            c.Append(outputs, forward(c.Tensors(inputs), kept), "forward's result");
            c.Append(saved, kept, "a saved tensor");
        });

    [UnmanagedCallersOnly]
    static void RunBackward(
        hst_ctx* context, hst_list* inputs, hst_list* saved, hst_list* outputs, void* user) =>
        Callback.Run(context, () =>
        {
            using var c = new NativeCall();
            var backward = Callback.Target<Directions>(user).Backward;
            Tensor?[] gradients = backward(c.OptionalTensors(inputs), c.Tensors(saved));
            c.Append(outputs, gradients, "backward's result");
        });

    [UnmanagedCallersOnly]
    static void RunBlock(hst_ctx* context, hst_list* inputs, hst_list* outputs, void* user) =>
        Callback.Run(context, () =>
        {
            using var c = new NativeCall();
            Tensor[] results = Callback.Target<Block>(user)(c.Tensors(inputs));
            c.Append(outputs, results, "the block's result");
        });

    sealed record Directions(
        Func<Tensor[], IList<Tensor>, Tensor[]> Forward,
        Func<Tensor?[], Tensor[], Tensor?[]> Backward);

    sealed class HookRemover(Handle handle) : IDisposable
    {
        Handle? hook = handle;

        public void Dispose()
        {
            using Handle? removed = Interlocked.Exchange(ref hook, null);
            if (removed is not null)
            {
                using var c = new NativeCall();
                c.Check(hst_hook_remove(c, (hst_hook*)c.Borrow(removed)));
            }
        }
    }
}

using System.Collections.Concurrent;
using System.Runtime.InteropServices;

namespace Halfstep;

/// <summary>
/// A forward function with named parameters, buffers and children. <see cref="Nn"/> makes the stock
/// ones; for your own, derive from this and override <see cref="ForwardCore"/>. A module owns what
/// is added to it, which is disposed with the last module that has it.
/// </summary>
public unsafe class Module : NativeObject
{
    // A C module and its clones share their user data, which gives each one's C# object. It does
    // so weakly, or neither could ever be collected. A stock module has none.
    sealed class Family : ConcurrentDictionary<nint, WeakReference<Module>>;

    readonly Family? family;

    // What keeps a child's C# object alive is therefore its parent's.
    Dictionary<string, NativeObject> owned = [];

    /// <summary>
    /// A module of your own, in training mode. Its kind, by default its class's name, stands in
    /// messages; <see cref="Autocast.Decorate"/> leaves one whose kind ends in "norm" in f32.
    /// </summary>
    protected Module(string? kind = null)
    {
        using var c = new NativeCall();
        family = [];
        Attach(c.Retain(hst_module_new(
            c, c.Use(kind ?? GetType().Name, nameof(kind)), &RunForward, Callback.Keep(family),
            Callback.Free)));
        family[Handle.DangerousGetHandle()] = new(this);
    }

    internal Module(Handle handle) : base(handle)
    {
    }

    /// <summary>Such as "linear".</summary>
    public string Kind
    {
        get
        {
            using var c = new NativeCall();
            return c.Read(hst_module_kind(c, c.Use(this)));
        }
    }

    /// <summary>
    /// Whether it is in training mode, or in eval mode, where dropout is off and running statistics
    /// are used. Setting it sets its descendants too.
    /// </summary>
    public bool Training
    {
        get
        {
            using var c = new NativeCall();
            return c.Check(hst_module_is_training(c, c.Use(this)));
        }
        set
        {
            using var c = new NativeCall();
            c.Check(hst_module_set_training(c, c.Use(this), value));
        }
    }

    /// <summary>Runs it on one tensor, for one result.</summary>
    public Tensor Forward(Tensor input)
    {
        using var c = new NativeCall();
        return c.Tensor(hst_forward(c, c.Use(this), c.Use(input)));
    }

    /// <summary>Runs it on any number of tensors, for any number of results.</summary>
    public Tensor[] Call(params IEnumerable<Tensor> inputs)
    {
        using var c = new NativeCall();
        return c.Tensors(hst_module_call(c, c.Use(this), c.Append(hst_list_new(c), inputs)));
    }

    /// <summary>Adds a child, and returns it. With no name, its position is its name.</summary>
    public T Add<T>(string? name, T child) where T : Module
    {
        using var c = new NativeCall();
        hst_module* module = c.Use(this);
        c.Check(hst_module_add(c, module, c.UseOptional(name), c.Use(child)));
        long last = hst_module_child_count(c, module) - 1;
        return Own(c.Read(hst_module_child_name(c, module, last)), child);
    }

    /// <summary>Adds a floating tensor to be trained, and returns it.</summary>
    public Tensor AddParameter(string name, Tensor tensor)
    {
        using var c = new NativeCall();
        c.Check(hst_module_add_parameter(c, c.Use(this), c.Use(name), c.Use(tensor)));
        return Own(name, tensor);
    }

    /// <summary>
    /// Adds a tensor that is not trained, and returns it. Only a persistent one is in the state.
    /// </summary>
    public Tensor AddBuffer(string name, Tensor tensor, bool persistent = true)
    {
        using var c = new NativeCall();
        c.Check(hst_module_add_buffer(c, c.Use(this), c.Use(name), c.Use(tensor), persistent));
        return Own(name, tensor);
    }

    /// <summary>The descendant at a dotted path. It stays its parent's.</summary>
    public Module Child(string path)
    {
        using var c = new NativeCall();
        hst_module* found = hst_module_child(c, c.Use(this), c.Use(path));
        c.Check();
        if (path.Split('.', 2) is [string first, string rest])
        {
            return Child(first).Child(rest);
        }
        lock (owned)
        {
            return (Module?)owned.GetValueOrDefault(path) ?? Own(path, new Module(c.Retain(found)));
        }
    }

    /// <summary>A new reference to the parameter at a dotted path, such as "fc1.weight".</summary>
    public Tensor Parameter(string path)
    {
        using var c = new NativeCall();
        return c.Tensor(hst_module_parameter(c, c.Use(this), c.Use(path)));
    }

    /// <summary>The same for a buffer.</summary>
    public Tensor Buffer(string path)
    {
        using var c = new NativeCall();
        return c.Tensor(hst_module_buffer(c, c.Use(this), c.Use(path)));
    }

    /// <summary>
    /// Replaces a stock module's parameter. Giving another parameter ties the two. An optimizer
    /// that was made earlier keeps the old tensor.
    /// </summary>
    /// <exception cref="InvalidOperationException">
    /// It came from <see cref="AddParameter"/>, so a forward may hold the old tensor in a field.
    /// </exception>
    public void SetParameter(string path, Tensor tensor)
    {
        using var c = new NativeCall();
        hst_module_parameter(c, c.Use(this), c.Use(path));
        c.Check();
        int dot = path.LastIndexOf('.');
        Module holder = dot < 0 ? this : Child(path[..dot]);
        if (holder.Members().Any(member => member.Key == path[(dot + 1)..]))
        {
            throw new InvalidOperationException(
                $"{path} came from AddParameter, and its module may still use the old tensor. " +
                "To tie it, give AddParameter the shared tensor.");
        }
        c.Check(hst_module_set_parameter(c, c.Use(this), c.Use(path), c.Use(tensor)));
    }

    /// <summary>
    /// A new reference to every parameter, under its path. A shared one is there once.
    /// </summary>
    public IReadOnlyDictionary<string, Tensor> Parameters()
    {
        using var c = new NativeCall();
        return c.NamedTensors(hst_module_parameters(c, c.Use(this)));
    }

    /// <summary>The same for every buffer.</summary>
    public IReadOnlyDictionary<string, Tensor> Buffers()
    {
        using var c = new NativeCall();
        return c.NamedTensors(hst_module_buffers(c, c.Use(this)));
    }

    /// <summary>
    /// The parameters and persistent buffers, as PyTorch's state_dict() has them.
    /// </summary>
    public IReadOnlyDictionary<string, Tensor> State()
    {
        using var c = new NativeCall();
        return c.NamedTensors(hst_module_state(c, c.Use(this)));
    }

    /// <summary>
    /// Copies named tensors into its own; nothing changes unless all fit. If not strict, missing
    /// and extra keys give a warning.
    /// </summary>
    public void LoadState(IEnumerable<KeyValuePair<string, Tensor>> state, bool strict = true)
    {
        using var c = new NativeCall();
        hst_module_load_options options;
        hst_module_load_options_init(&options, (nuint)sizeof(hst_module_load_options));
        options.strict = strict ? 1 : 0;
        c.Check(hst_module_load_state_with(c, c.Use(this), c.List(state), &options));
    }

    /// <summary>Freezes or thaws every parameter.</summary>
    public void SetRequiresGrad(bool requiresGrad)
    {
        using var c = new NativeCall();
        c.Check(hst_module_set_requires_grad(c, c.Use(this), requiresGrad));
    }

    /// <summary>Makes each of its calls run in an autocast region; null undoes it.</summary>
    public void SetAutocast(DType? dtype, Policy? policy = null)
    {
        using var c = new NativeCall();
        c.Check(hst_module_set_autocast(c, c.Use(this), dtype ?? DTypes.None, c.Use(policy)));
    }

    /// <summary>Moves every parameter and buffer to a device.</summary>
    public void ToDevice(Device device)
    {
        using var c = new NativeCall();
        c.Check(hst_module_to_device(c, c.Use(this), device.Id));
    }

    /// <summary>Lays its tensors out so that convolutions give channels-last results.</summary>
    public void ToChannelsLast()
    {
        using var c = new NativeCall();
        c.Check(hst_module_to_channels_last(c, c.Use(this)));
    }

    /// <summary>
    /// A tree with copies of every parameter and buffer. It keeps modes, what is frozen and what is
    /// shared, but no gradients. A module of your own keeps its class, and its fields name the
    /// copies of what was added.
    /// </summary>
    /// <exception cref="NotSupportedException">
    /// A field holds other than what was added, a plain value, or an array or List of those.
    /// </exception>
    public Module Clone() => ModuleCloner.Clone(this);

    /// <summary>
    /// The forward of a module with one input and one output. It runs in a dispose scope of its
    /// own, which the result outlasts.
    /// </summary>
    protected virtual Tensor ForwardCore(Tensor input) => throw new NotSupportedException(
        $"{GetType().Name} overrides neither {nameof(ForwardCore)} nor {nameof(CallCore)}.");

    /// <summary>The same for any number of inputs and outputs.</summary>
    protected virtual Tensor[] CallCore(Tensor[] inputs) => inputs is [Tensor input]
        ? [ForwardCore(input) ?? throw new InvalidOperationException("ForwardCore returned null.")]
        : throw new ArgumentException(
            $"{GetType().Name} takes one input, not {inputs.Length}.", nameof(inputs));

    private protected override void ReleaseOwned()
    {
        lock (owned)
        {
            foreach (NativeObject member in owned.Values)
            {
                member.RemoveOwner();
            }
        }
    }

    internal KeyValuePair<string, NativeObject>[] Members()
    {
        lock (owned)
        {
            return [.. owned];
        }
    }

    /// <summary>An object with this one's class and fields, and no members, for a clone.</summary>
    internal Module Twin(Handle clone)
    {
        var twin = (Module)Copy(clone);
        twin.owned = [];
        family?[clone.DangerousGetHandle()] = new(twin);
        return twin;
    }

    internal T Own<T>(string name, T member) where T : NativeObject
    {
        lock (owned)
        {
            owned.Add(name, member);
            member.AddOwner();
        }
        return member;
    }

    [UnmanagedCallersOnly]
    static void RunForward(
        hst_ctx* context, hst_module* self, hst_list* inputs, hst_list* outputs, void* user) =>
        Callback.Run(context, () =>
        {
            using var c = new NativeCall();
            ObjectDisposedException.ThrowIf(
                !Callback.Target<Family>(user)[(nint)self].TryGetTarget(out Module? module),
                typeof(Module));
            c.Append(outputs, module.CallCore(c.Tensors(inputs)), "the module's result");
        });
}

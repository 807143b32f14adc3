namespace Halfstep;

/// <summary>An array of numbers. <see cref="Ops"/> adds the ops as its methods.</summary>
public sealed unsafe class Tensor : NativeObject
{
    internal Tensor(Handle handle) : base(handle)
    {
    }

    /// <summary>The type of its elements.</summary>
    public DType DType
    {
        get
        {
            using var c = new NativeCall();
            return c.Check(hst_tensor_dtype(c, c.Use(this)));
        }
    }

    /// <summary>Where its elements live.</summary>
    public Device Device
    {
        get
        {
            using var c = new NativeCall();
            return new(c.Check(hst_tensor_device(c, c.Use(this))));
        }
    }

    /// <summary>A new array of its sizes.</summary>
    public long[] Shape
    {
        get
        {
            using var c = new NativeCall();
            hst_tensor* tensor = c.Use(this);
            var sizes = new long[c.Check(hst_tensor_rank(c, tensor))];
            for (int dim = 0; dim < sizes.Length; dim++)
            {
                sizes[dim] = hst_tensor_size(c, tensor, dim);
            }
            return c.Check(sizes);
        }
    }

    /// <summary>The number of its elements.</summary>
    public long Count
    {
        get
        {
            using var c = new NativeCall();
            return c.Check(hst_tensor_count(c, c.Use(this)));
        }
    }

    /// <summary>Whether gradients flow to it. Setting it makes a leaf, or a constant.</summary>
    public bool RequiresGrad
    {
        get
        {
            using var c = new NativeCall();
            return c.Check(hst_requires_grad(c, c.Use(this)));
        }
        set
        {
            using var c = new NativeCall();
            c.Check(hst_set_requires_grad(c, c.Use(this), value));
        }
    }

    /// <summary>A vector on the CPU with a copy of the elements, and their type.</summary>
    public static Tensor From<T>(ReadOnlySpan<T> elements) where T : unmanaged =>
        From(elements, [elements.Length]);

    /// <summary>The same with a shape, which the elements fill in row-major order.</summary>
    public static Tensor From<T>(ReadOnlySpan<T> elements, ReadOnlySpan<long> shape)
        where T : unmanaged
    {
        using var c = new NativeCall();
        fixed (T* data = elements)
        {
            return c.Tensor(hst_tensor_from(
                c, data, elements.Length, DTypes.Of<T>(), c.Copy(shape), shape.Length));
        }
    }

    /// <summary>Copies all its elements out in row-major order, converted.</summary>
    public void CopyTo<T>(Span<T> destination) where T : unmanaged
    {
        using var c = new NativeCall();
        fixed (T* data = destination)
        {
            c.Check(hst_tensor_read(c, c.Use(this), data, destination.Length, DTypes.Of<T>()));
        }
    }

    /// <summary>Copies all its elements in, converted. Autograd does not record it.</summary>
    public void CopyFrom<T>(ReadOnlySpan<T> source) where T : unmanaged
    {
        using var c = new NativeCall();
        fixed (T* data = source)
        {
            c.Check(hst_tensor_write(c, c.Use(this), data, source.Length, DTypes.Of<T>()));
        }
    }

    /// <summary>Its elements in row-major order, converted.</summary>
    public T[] ToArray<T>() where T : unmanaged
    {
        var elements = new T[Count];
        CopyTo(elements);
        return elements;
    }

    /// <summary>Its only element, converted.</summary>
    public T Item<T>() where T : unmanaged
    {
        T element = default;
        CopyTo(new Span<T>(ref element));
        return element;
    }

    /// <summary>A new reference to the gradient that it has gathered, or null.</summary>
    public Tensor? Grad()
    {
        using var c = new NativeCall();
        hst_tensor* gradient = hst_grad(c, c.Use(this));
        return c.Check(gradient is null) ? null : c.Tensor(gradient);
    }

    /// <summary>Replaces its gradient, or with null clears it.</summary>
    public void SetGrad(Tensor? gradient)
    {
        using var c = new NativeCall();
        c.Check(hst_set_grad(c, c.Use(this), gradient is null ? null : c.Use(gradient)));
    }

    /// <summary>Makes a recorded result gather its gradient, as a leaf does.</summary>
    public void RetainGrad()
    {
        using var c = new NativeCall();
        c.Check(hst_retain_grad(c, c.Use(this)));
    }

    /// <summary>
    /// A copy of a sparse gradient whose elements can be read. Any other tensor gives a new
    /// reference to itself.
    /// </summary>
    public Tensor ToDense()
    {
        using var c = new NativeCall();
        return c.Tensor(hst_to_dense(c, c.Use(this)));
    }

    /// <summary>
    /// Adds its gradient to every leaf that it depends on. Unless it has one element, give the
    /// gradient that arrives at it.
    /// </summary>
    public void Backward(Tensor? gradient = null, bool keepGraph = false, bool createGraph = false)
    {
        using var c = new NativeCall();
        hst_backward_options options = Autograd.Options(c, gradient, keepGraph, createGraph);
        c.Check(hst_backward_with(c, c.Use(this), &options));
    }

    /// <summary>Its type and sizes, as in "f16[2, 3]".</summary>
    public override string ToString() => IsDisposed
        ? "disposed tensor"
        : $"{Text.Read(hst_dtype_name(DType))}[{string.Join(", ", Shape)}]";

    /// <summary>Negates.</summary>
    public static Tensor operator -(Tensor value) => value.Neg();

    /// <summary>Adds.</summary>
    public static Tensor operator +(Tensor left, Tensor right) => left.Add(right);

    /// <summary>Adds.</summary>
    public static Tensor operator +(Tensor left, Scalar right) => left.Add(right);

    /// <summary>Adds.</summary>
    public static Tensor operator +(Scalar left, Tensor right) => right.Add(left);

    /// <summary>Subtracts.</summary>
    public static Tensor operator -(Tensor left, Tensor right) => left.Sub(right);

    /// <summary>Subtracts.</summary>
    public static Tensor operator -(Tensor left, Scalar right) => left.Sub(right);

    /// <summary>Subtracts.</summary>
    public static Tensor operator -(Scalar left, Tensor right) => right.Rsub(left);

    /// <summary>Multiplies element by element.</summary>
    public static Tensor operator *(Tensor left, Tensor right) => left.Mul(right);

    /// <summary>Multiplies.</summary>
    public static Tensor operator *(Tensor left, Scalar right) => left.Mul(right);

    /// <summary>Multiplies.</summary>
    public static Tensor operator *(Scalar left, Tensor right) => right.Mul(left);

    /// <summary>Divides element by element.</summary>
    public static Tensor operator /(Tensor left, Tensor right) => left.Div(right);

    /// <summary>Divides.</summary>
    public static Tensor operator /(Tensor left, Scalar right) => left.Div(right);
}

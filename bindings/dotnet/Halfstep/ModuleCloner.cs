using System.Collections;
using System.Reflection;

namespace Halfstep;

/// <summary>
/// Gives the library's clone of a tree its C# objects. A module of the user's own reaches its
/// members through fields, so those of its copy must name the copied members.
/// </summary>
sealed unsafe class ModuleCloner
{
    readonly Dictionary<NativeObject, NativeObject> copies =
        new(ReferenceEqualityComparer.Instance);

    public static Module Clone(Module root)
    {
        using var c = new NativeCall();
        hst_module* tree = hst_module_clone(c, c.Use(root));
        c.Check();

        // A rehearsal, in which each object stands for itself, refuses before any copy exists.
        var cloner = new ModuleCloner();
        cloner.Gather(root);
        Module[] modules = [.. cloner.copies.Keys.OfType<Module>()];
        foreach (Module module in modules)
        {
            Array.ForEach(Fields(module), field => cloner.Translate(field.GetValue(module), field));
        }

        cloner.copies.Clear();
        Module clone = cloner.Copy(c, root, tree);
        foreach (Module module in modules)
        {
            foreach (FieldInfo field in Fields(module))
            {
                object? value = cloner.Translate(field.GetValue(module), field);
                field.SetValue(cloner.copies[module], value);
            }
        }
        return clone;
    }

    void Gather(NativeObject member)
    {
        if (copies.TryAdd(member, member) && member is Module module)
        {
            Array.ForEach(module.Members(), inner => Gather(inner.Value));
        }
    }

    Module Copy(NativeCall c, Module original, hst_module* native)
    {
        Module copy = original.Twin(c.Retain(native));
        copies.Add(original, copy);
        foreach (var (name, member) in original.Members())
        {
            if (!copies.ContainsKey(member) && member is Module child)
            {
                Copy(c, child, hst_module_child(c, native, c.Use(name)));
            }
            else if (!copies.ContainsKey(member))
            {
                copies.Add(member, c.Tensor(OwnTensor(c, native, c.Use(name))));
            }
            copy.Own(name, copies[member]);
        }
        return copy;
    }

    static hst_tensor* OwnTensor(NativeCall c, hst_module* module, byte* name)
    {
        hst_tensor* parameter = hst_module_parameter(c, module, name);
        hst_error_clear(c);
        return parameter is null ? hst_module_buffer(c, module, name) : parameter;
    }

    static FieldInfo[] Fields(Module module)
    {
        List<FieldInfo> fields = [];
        for (Type type = module.GetType(); type != typeof(Module); type = type.BaseType!)
        {
            fields.AddRange(type.GetTypeInfo().DeclaredFields.Where(field => !field.IsStatic));
        }
        return [.. fields];
    }

    // Whatever else a field holds, a delegate say, might lead back to the original's tensors.
    object? Translate(object? value, FieldInfo field)
    {
        switch (value)
        {
            case null or string or Enum or Half or BFloat16 or decimal:
            case Device or Ints or Scalar or Policy or Generator:
            case object when value.GetType().IsPrimitive:
                return value;
            case NativeObject member when copies.TryGetValue(member, out NativeObject? copy):
                return copy;
            case Array { Rank: 1 } array:
                return TranslateItems((IList)array.Clone(), field);
            case IList list when list.GetType() is { IsGenericType: true } type &&
                                 type.GetGenericTypeDefinition() == typeof(List<>):
                return TranslateItems((IList)Activator.CreateInstance(type, [list])!, field);
        }
        throw new NotSupportedException(
            $"Cannot clone {field.DeclaringType!.Name}: its field {field.Name} holds a " +
            $"{value.GetType().Name}, which is neither a plain value nor something added to a " +
            "module of the tree. Make another, and give it this one's State() with LoadState().");
    }

    IList TranslateItems(IList items, FieldInfo field)
    {
        for (int i = 0; i < items.Count; i++)
        {
            items[i] = Translate(items[i], field);
        }
        return items;
    }
}

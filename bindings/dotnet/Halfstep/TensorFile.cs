namespace Halfstep;

/// <summary>Files of tensors.</summary>
public static unsafe class TensorFile
{
    /// <summary>Reads an IDX file, the format of MNIST. It may be gzipped.</summary>
    public static Tensor ReadIdx(string path)
    {
        using var c = new NativeCall();
        return c.Tensor(hst_idx_read(c, c.Use(path)));
    }

    /// <summary>Reads a NumPy .npy file.</summary>
    public static Tensor ReadNpy(string path)
    {
        using var c = new NativeCall();
        return c.Tensor(hst_npy_read(c, c.Use(path)));
    }

    /// <summary>Every tensor of a safetensors file, under its name.</summary>
    public static IReadOnlyDictionary<string, Tensor> ReadSafetensors(string path)
    {
        using var c = new NativeCall();
        return c.NamedTensors(hst_safetensors_tensors(c, hst_safetensors_open(c, c.Use(path))));
    }

    /// <summary>The texts in the header of a safetensors file.</summary>
    public static IReadOnlyDictionary<string, string> ReadSafetensorsMetadata(string path)
    {
        using var c = new NativeCall();
        return c.NamedTexts(hst_safetensors_metadata(c, hst_safetensors_open(c, c.Use(path))));
    }

    /// <summary>
    /// Writes a safetensors file that PyTorch loads. A failure leaves an earlier file as it was.
    /// </summary>
    public static void WriteSafetensors(
        string path,
        IEnumerable<KeyValuePair<string, Tensor>> tensors,
        IEnumerable<KeyValuePair<string, string>>? metadata = null,
        bool checksums = false)
    {
        using var c = new NativeCall();
        hst_safetensors_options options;
        hst_safetensors_options_init(&options, (nuint)sizeof(hst_safetensors_options));
        options.checksums = checksums ? 1 : 0;
        options.metadata = hst_list_new(c);
        foreach (var (key, text) in metadata ?? [])
        {
            hst_value value = c.Box(text, nameof(metadata));
            c.Check(hst_list_append(c, options.metadata, c.Use(key, nameof(metadata)), &value));
        }
        c.Check(hst_safetensors_write_with(c, c.Use(path), c.List(tensors), &options));
    }
}

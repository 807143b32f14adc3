using System.Text;

namespace Halfstep;

/// <summary>The byte-level BPE tokenizer of a language model. Tasks may share it.</summary>
public sealed unsafe class Tokenizer : NativeObject
{
    Tokenizer(Handle handle) : base(handle)
    {
    }

    /// <summary>Reads a model's folder, or a tokenizer.json.</summary>
    public static Tokenizer Load(string path)
    {
        using var c = new NativeCall();
        return new(c.Retain(hst_tokenizer_load(c, c.Use(path))));
    }

    /// <summary>The i64 ids of a text, which may hold NULs.</summary>
    public Tensor Encode(string text)
    {
        using var c = new NativeCall();
        byte[] bytes = Text.Encode(text, nameof(text));
        var tokenizer = (hst_tokenizer*)c.Borrow(this);
        return c.Tensor(hst_tokenizer_encode(c, tokenizer, c.Copy<byte>(bytes), bytes.Length));
    }

    /// <summary>The text of some ids. A character that they cut short becomes U+FFFD.</summary>
    public string Decode(Tensor ids)
    {
        using var c = new NativeCall();
        var tokenizer = (hst_tokenizer*)c.Borrow(this);
        using Tensor bytes = c.Tensor(hst_tokenizer_decode(c, tokenizer, c.Use(ids)));
        return Encoding.UTF8.GetString(bytes.ToArray<byte>());
    }
}

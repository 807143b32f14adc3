using System.Text.Json.Nodes;

namespace Halfstep.Tests;

/// <summary>
/// A GPT-2 of one layer whose tokens are bytes, and a text that it learns quickly.
/// </summary>
static class TinyModel
{
    const int Width = 16, Positions = 256, EndOfText = 256;

    public static void Write(string folder, string textFile)
    {
        Directory.CreateDirectory(folder);
        WriteWeights(Path.Combine(folder, "model.safetensors"));
        File.WriteAllText(Path.Combine(folder, "config.json"), $$"""
            {"model_type": "gpt2", "architectures": ["GPT2LMHeadModel"], "n_layer": 1, "n_head": 2,
             "n_embd": {{Width}}, "n_inner": {{Width}}, "n_positions": {{Positions}},
             "vocab_size": {{EndOfText + 1}}, "eos_token_id": {{EndOfText}} }
            """);
        File.WriteAllText(Path.Combine(folder, "tokenizer.json"), $$"""
            {"version": "1.0", "decoder": {"type": "ByteLevel"},
             "pre_tokenizer": {"type": "ByteLevel", "add_prefix_space": false, "use_regex": true},
             "added_tokens": [{"id": {{EndOfText}}, "content": "<|endoftext|>", "special": true}],
             "model": {"type": "BPE", "merges": [], "vocab": {{Vocabulary()}} } }
            """);
        File.WriteAllText(textFile, string.Concat(Enumerable.Repeat("abcdefg ", 1000)));
    }

    // Byte-level BPE spells each byte that does not print with a character from U+0100 on.
    static JsonObject Vocabulary()
    {
        JsonObject vocabulary = [];
        for (int value = 0, standIn = 0x100; value < 256; value++)
        {
            bool prints = value is (>= '!' and <= '~') or (>= 0xA1 and not 0xAD);
            vocabulary[$"{(char)(prints ? value : standIn++)}"] = value;
        }
        return vocabulary;
    }

    static void WriteWeights(string path)
    {
        Dictionary<string, Tensor> tensors = new()
        {
            ["wte.weight"] = Ops.Randn([EndOfText + 1, Width]) * 0.1,
            ["wpe.weight"] = Ops.Randn([Positions, Width]) * 0.01,
        };
        foreach (string norm in (string[])["h.0.ln_1", "h.0.ln_2", "ln_f"])
        {
            tensors[$"{norm}.weight"] = Ops.Ones([Width]);
            tensors[$"{norm}.bias"] = Ops.Zeros([Width]);
        }
        foreach (string layer in (string[])["attn.c_attn", "attn.c_proj", "mlp.c_fc", "mlp.c_proj"])
        {
            int outputs = layer == "attn.c_attn" ? 3 * Width : Width;
            tensors[$"h.0.{layer}.weight"] = Ops.Randn([Width, outputs]) * 0.1;
            tensors[$"h.0.{layer}.bias"] = Ops.Zeros([outputs]);
        }
        TensorFile.WriteSafetensors(
            path, tensors.ToDictionary(pair => $"transformer.{pair.Key}", pair => pair.Value));
    }
}

using System.Text.Json;

namespace Halfstep.OpWriter;

// The part of ops.json that the binding reads.

sealed record Table(Entry[] Ops)
{
    public static Table Read(string path) =>
        JsonSerializer.Deserialize<Table>(
            File.ReadAllBytes(path),
            new JsonSerializerOptions { PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower })
        is { Ops: not null } table ? table : throw new JsonException("it lists no ops");
}

sealed record Entry(string Doc, string Autocast, bool Public, Form[] Forms);

sealed record Form(
    string Name, string FullName, string Signature, Item[] Arguments, Item[] Returns);

/// <summary>An argument or a result.</summary>
sealed record Item(
    string? Name,
    string Type,
    string Base,
    bool List,
    int FixedCount,
    bool Optional,
    bool Written,
    string? Group,
    string? DefaultText,
    JsonElement Default);
